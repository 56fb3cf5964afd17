// One component of one entity, and the moments at which it changes its address.
//
// dod lends a copy and stores it back. Here the value itself moves when its last loan ends, which
// to the program is the same: what was lent is gone. And while loans are out they all share one
// object, so every route sees every write, on any thread.
//
//   lend      lend    takeBack   takeBack
//    |---------|---------|----------|-------->
//    [ block A                      ][ block B ...
#pragma once

#include <cstring>
#include <utility>

#include <triptych/core/component/id.hpp>
#include <triptych/core/first_error.hpp>
#include <triptych/core/parallel/lock.hpp>
#include <triptych/strict/block.hpp>

namespace triptych::strict {

// Held by readers, which may be on several threads, for what they change in a Value. It is one for
// the process, because a coroutine's loan can outlive its World.
extern detail::Lock readersLock;

// Whether the line that called this gets a copy from `*handle`. `hasWriter` means that the
// original can change unseen, through a loan. Only the program's result can then tell whether the
// copy was read too late, so the line goes in the journal, for `check` to try both ways.
bool callerGetsCopy(const TypeInfo& type, bool isSpared, bool hasWriter);

struct Value {
    const TypeInfo& info;
    ComponentID type;
    bool isSpared;
    std::size_t row;  // in the list of its type's owners
    void* object = nullptr;

    unsigned loans = 0;
    unsigned writers = 0;   // among the loans
    bool isErased = false;  // set before the change moves the others, so that a report says which

    // These last until the next structural change.
    bool isExposed = false;
    Value* nextExposed = nullptr;
    void* ticket = nullptr;  // a block that each handle reads before it is used
    void* copy = nullptr;    // what `*handle` refers to

    void* lend(bool writes) {
        const detail::Lock::Held held(readersLock);
        ++loans;
        writers += writes ? 1 : 0;
        return object;
    }

    void takeBack(bool writes) noexcept {
        const detail::Lock::Held held(readersLock);
        writers -= writes ? 1 : 0;
        dropCopyIfOutdated();
        if (--loans != 0) return;
        isErased ? end(Fate::LoanEnded) : move(Fate::LoanEnded);
    }

    // The caller holds the lock.
    const void* currentCopy() {
        dropCopyIfOutdated();
        if (copy == nullptr) copy = std::memcpy(newBlock(info), object, info.size);
        return copy;
    }

    // Ends what `get` gave: the address of a whole value, or the handles and copy of a lent one.
    void withdraw() noexcept {
        if (isSpared || isErased) return;
        const bool wasLent = ticket != nullptr;
        freeBlock(std::exchange(ticket, nullptr), info, Fate::Moved);
        freeBlock(std::exchange(copy, nullptr), info, Fate::Moved);
        if (!wasLent) move(Fate::Moved);
    }

    void erase() noexcept {
        isErased = true;
        if (loans == 0) end(Fate::Erased);
    }

private:
    // With no memory it stays, which the contract allows too.
    void move(Fate fate) noexcept {
        void* home = nullptr;
        const auto allocate = [&] {
            home = newBlock(info);
            return true;
        };
        if (isSpared || !detail::succeeds(allocate)) return;
        info.moveInto(home, object);
        info.dispose(object);
        freeBlock(std::exchange(object, home), info, fate);
    }

    void dropCopyIfOutdated() noexcept {
        if (copy == nullptr || std::memcmp(copy, object, info.size) == 0) return;
        freeBlock(std::exchange(copy, nullptr), info, Fate::Outdated);
    }

    void end(Fate fate) noexcept {
        info.dispose(object);
        for (void* const block : {object, ticket, copy}) freeBlock(block, info, fate);
        delete this;
    }
};

}  // namespace triptych::strict
