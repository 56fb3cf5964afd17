// Which rows one thread has out on loan. A page is a chain of entries, which live inside the loans
// themselves:
//
//   newest --> { row 7 | copy } --older--> { row 2 | copy } --older--> null
//
// A plain loan (loan.hpp) only pushes and pops `newest`. The rest is for a row that is lent twice,
// and for coroutines. Loans on the stack end in reverse order, so a second one for a row just uses
// the first one's copy. A loan in a coroutine's frame may end at any time, on any thread. It never
// shares its copy; instead, all the copies of its row are *reconciled* whenever one of them begins
// or ends.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include <triptych/core/compiler.hpp>

namespace triptych::dod {

class Ledger;
class Page;

struct AddressRange {
    std::uintptr_t low = 0;
    std::size_t size = 0;

    [[nodiscard]] TRIPTYCH_INLINE bool holds(const void* object) const {
        return reinterpret_cast<std::uintptr_t>(object) - low < size;
    }
};

// In memory it is followed by a copy of each of its rows. That of a Call or an Arrow is followed by
// the copy as it was loaded.
struct Entry {
    enum Kind : std::uint8_t {
        Loop,   // for one turn of a query's loop
        Block,  // for one call of a queryRuns callback; only this kind has several rows
        Call,   // for a callback, by the general way
        Arrow,  // for the expression that holds a `->`
    };

    std::size_t row;
    Entry* older;
    Kind kind;
    bool hadOtherCopies = false;  // its row has had other copies, so it ends by the general way
    std::uint16_t moreRows = 0;   // after `row`
    Page* page = nullptr;         // null once there is nothing to give back

    [[nodiscard]] TRIPTYCH_INLINE bool holds(std::size_t any) const {
        return any - row <= moreRows;
    }
    [[nodiscard]] bool knowsAsLoaded() const { return kind == Call || kind == Arrow; }
};

class Page {
public:
    Page(const Ledger& ledger, Entry*& newest);
    TRIPTYCH_NOINLINE virtual ~Page() = default;  // or every type would have a copy
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;

    [[nodiscard]] TRIPTYCH_INLINE bool anyParked() const { return anyParked_; }
    [[nodiscard]] TRIPTYCH_INLINE bool isEmpty() const { return newest_ == nullptr && !anyParked_; }

    // The general way to begin and end a loan. `begin` returns the entry whose copy to use. If that
    // is another's, this one is not entered, and ends by `reconcile`.
    Entry& begin(Entry& entry);
    void end(Entry& entry) noexcept;
    void reconcile(std::size_t row) noexcept;
    void reconcileRowsOf(const Entry& entry) noexcept;

    // Before and after a loop, which goes around the loans on the stack and ignores the others.
    void reconcileSuspended();

protected:
    [[nodiscard]] TRIPTYCH_INLINE bool isAloneOnStack(const Entry& first,
                                                      const Entry& second) const {
        // Relaxed: a thread whose writes matter here has been joined, which orders them.
        return !anyParked_ && stack_.holds(&first) && stack_.holds(&second) &&
               (first.kind != Entry::Arrow || !hasOtherThreads_.load(std::memory_order_relaxed));
    }

private:
    friend class Ledger;

    template <class F>
    void forEachOn(std::size_t row, F f);
    template <class F>
    void forEach(F f);
    void unlink(Entry& entry) noexcept;
    void parkSuspended();
    [[nodiscard]] std::byte* copyOf(Entry& entry, std::size_t row) const;

    bool anyParked_ = false;
    Entry*& newest_;
    AddressRange stack_;
    std::atomic<bool> hasOtherThreads_{false};  // another thread has a page
    const Ledger& ledger_;
    const void* thread_ = nullptr;                         // null while no thread is using it
    std::unordered_multimap<std::size_t, Entry*> parked_;  // by row: there may be thousands
    std::vector<std::byte> scratchRoom_;
    std::byte* scratch_;  // two values, aligned
};

template <class F>
void Page::forEachOn(std::size_t row, F f) {
    for (Entry* entry = newest_; entry != nullptr; entry = entry->older) {
        if (entry->holds(row)) f(*entry);
    }
    if (!anyParked_) return;
    for (auto [at, end] = parked_.equal_range(row); at != end; ++at) f(*at->second);
}

template <class F>
void Page::forEach(F f) {
    for (Entry* entry = newest_; entry != nullptr; entry = entry->older) f(*entry);
    for (const auto& [row, entry] : parked_) f(*entry);
}

// The head of the chain is here, so that the compiler knows that no other type's page shares it.
template <class T>
struct PageOf final : Page {
    explicit PageOf(const Ledger& ledger) : Page(ledger, newest) {}

    // If this is false, no copy of the row is out.
    [[nodiscard]] TRIPTYCH_INLINE bool mayHold(std::size_t row) const {
        return anyParked() ||
               (newest != nullptr && (newest->holds(row) || newest->older != nullptr));
    }

    // Whether a loan may simply use the newest copy, as the second `->` of an expression does.
    [[nodiscard]] TRIPTYCH_INLINE bool sharesNewest(const Entry& entry) const {
        return newest != nullptr && newest->row == entry.row && isAloneOnStack(*newest, entry);
    }

    Entry* newest = nullptr;
};

}  // namespace triptych::dod
