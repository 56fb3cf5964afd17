// How a walk reaches one of its callback's components. A cursor is a few pointers that the loop
// keeps in registers. Step i of a run is lent in one of two ways:
//
//   auto copy = cursor.copyOf(i);             the fast way, for a row that is not already out
//   auto loan = cursor.lend(i, copy);
//
//   Record record;                            the general way
//   auto loan = cursor.lendAnyRow(i, record);
//
// Either way `loan.get()` is the pointer for the callback, and the row goes back when `loan` ends.
// A cursor's `access` says how well the fast way vectorises.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <triptych/dod/manager.hpp>

namespace triptych::dod {

struct NoCopy {};

// A type that exists as real objects needs no copy and no ledger.
template <class ForTerm>
class WholeCursor {
    using T = typename ForTerm::Component;

public:
    using Term = ForTerm;
    using Record = NoCopy;
    static constexpr simd::Access access = simd::accessTo<T>;

    struct Object {
        T* object;
        [[nodiscard]] TRIPTYCH_INLINE T* get() const { return object; }
    };

    template <class Owner>
    TRIPTYCH_RELEASE_INLINE explicit WholeCursor(const Owner* manager)
        : values_(manager != nullptr ? manager->at(0) : nullptr) {}

    TRIPTYCH_INLINE void startRun(std::uint32_t row) { first_ = row; }
    TRIPTYCH_RELEASE_INLINE static bool reconcileSuspended() { return false; }
    TRIPTYCH_RELEASE_INLINE static std::size_t nextOnLoan(std::size_t /*from*/, std::size_t end) {
        return end;
    }

    [[nodiscard]] TRIPTYCH_RELEASE_INLINE static NoCopy copyOf(std::size_t /*i*/) { return {}; }
    [[nodiscard]] TRIPTYCH_INLINE Object lend(std::size_t i, NoCopy /*copy*/) const {
        return lendAnyRow(i, {});
    }
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE Object lendAnyRow(std::size_t i,
                                                            NoCopy /*record*/) const {
        if (Term::optional && first_ == noRow) return {nullptr};
        return {TagType<T> ? values_ : values_ + first_ + i};
    }

protected:
    WholeCursor() = default;

    T* values_ = nullptr;
    std::size_t first_ = 0;
};

// `Steps` says what step i is called in the arrays (`row`) and in the ledger (`key`). An optional
// term always goes the general way.
template <class ForTerm, bool Entered, class Home, class Steps>
class LendingCursor {
    using T = typename ForTerm::Component;

public:
    using Term = ForTerm;
    using Record = LoanRecord<T>;
    static constexpr simd::Access access =
        Term::optional ? simd::Access::scattered : soa::columns<T>::access;

    // Returns whether the loop must go around any loans.
    TRIPTYCH_RELEASE_INLINE bool reconcileSuspended() const {
        if (Term::optional || (page_->newest == nullptr && !page_->anyParked())) [[likely]]
            return false;
        page_->reconcileSuspended();
        return page_->newest != nullptr;
    }

    // The first step in [from, end) whose row an enclosing callback or expression holds, or `end`.
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE std::size_t nextOnLoan(std::size_t from,
                                                                 std::size_t end) const {
        if constexpr (!Term::optional) {
            for (const Entry* entry = page_->newest; entry != nullptr; entry = entry->older) {
                for (std::size_t key = entry->row; entry->holds(key); ++key) {
                    const std::size_t step = steps_.withKey(key);
                    if (step >= from && step < end) end = step;
                }
            }
        }
        return end;
    }

    [[nodiscard]] TRIPTYCH_RELEASE_INLINE auto copyOf([[maybe_unused]] std::size_t i) const {
        if constexpr (Term::optional) {
            return Record();
        } else {
            return LoopCopy<T>{{steps_.key(i), page_->newest, Entry::Loop},
                               arrays_.load(steps_.row(i))};
        }
    }

    template <class Copy>
    [[nodiscard]] TRIPTYCH_INLINE auto lend([[maybe_unused]] std::size_t i,
                                            [[maybe_unused]] Copy& copy) const {
        if constexpr (Term::optional) {
            return lendAnyRow(i, copy);
        } else {
            return LoopLoan<T, Term::writes, Entered>(arrays_, steps_.row(i), *page_, copy);
        }
    }

    [[nodiscard]] TRIPTYCH_RELEASE_INLINE Loan<T, Home> lendAnyRow(std::size_t i,
                                                                   Record& record) const {
        const bool absent = Term::optional && steps_.areAbsent();
        return {absent ? nullptr : home_, steps_.key(i), nullptr, Entry::Call, record};
    }

protected:
    // The home is null only for an optional term.
    TRIPTYCH_RELEASE_INLINE explicit LendingCursor(const Home* home) : home_(home) {
        if constexpr (!Term::optional) {
            if (home == nullptr) TRIPTYCH_UNREACHABLE();
            page_ = &home->page();
        }
    }

    soa::columns<T, !Entered> arrays_;
    Steps steps_;

private:
    const Home* home_;
    PageOf<T>* page_ = nullptr;
};

// Rows of a manager, from `first` on.
struct RunOfRows {
    std::size_t first = 0;

    [[nodiscard]] TRIPTYCH_INLINE bool areAbsent() const { return first == noRow; }
    [[nodiscard]] TRIPTYCH_INLINE std::size_t row(std::size_t i) const { return first + i; }
    [[nodiscard]] TRIPTYCH_INLINE std::size_t key(std::size_t i) const { return first + i; }
    [[nodiscard]] TRIPTYCH_INLINE std::size_t withKey(std::size_t wanted) const {
        return wanted - first;  // wraps to a large number if it comes before
    }
};

template <class Term, bool Entered>
class SplitCursor
    : public LendingCursor<Term, Entered, SplitColumns<typename Term::Component>, RunOfRows> {
public:
    template <class Owner>
    TRIPTYCH_RELEASE_INLINE explicit SplitCursor(const Owner* manager)
        : SplitCursor::LendingCursor(manager != nullptr ? &manager->columns : nullptr) {
        if constexpr (!Term::optional) this->arrays_.point_at(manager->columns.arrays);
    }

    TRIPTYCH_INLINE void startRun(std::uint32_t row) { this->steps_.first = row; }
};

template <class Term, bool Entered>
using Cursor = std::conditional_t<Split<typename Term::Component>, SplitCursor<Term, Entered>,
                                  WholeCursor<Term>>;

}  // namespace triptych::dod
