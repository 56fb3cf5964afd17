// What a loan (loan.hpp) is taken from.
#pragma once

#include <cstddef>

#include <triptych/dod/ledger.hpp>
#include <triptych/soa/columns.hpp>

namespace triptych::dod {

template <class T>
inline constinit thread_local Ledger::CachedPage cachedPage{};

// The home of a split type: its arrays, with their ledger. Other `Arrays` may give "row" another
// meaning, as long as they can load and store one.
template <class T, class Arrays = soa::columns<T>>
struct SplitColumns : Ledger {
    SplitColumns() : Ledger(soa::columns<T>::type_info, &exchange, &newPage) {}

    [[nodiscard]] TRIPTYCH_RELEASE_INLINE PageOf<T>& page() const {
        return static_cast<PageOf<T>&>(pageFor(cachedPage<T>));
    }

    // This thread's page, if it is at hand and no copy of the row is out. Otherwise null.
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE PageOf<T>* pageIfFree(std::size_t row) const {
        if (!isCurrent(cachedPage<T>)) return nullptr;
        auto& known = static_cast<PageOf<T>&>(*cachedPage<T>.page);
        return known.mayHold(row) ? nullptr : &known;
    }

    Arrays arrays;

private:
    static Page* newPage(const Ledger& ledger) { return new PageOf<T>(ledger); }

    static void exchange(const Ledger& ledger, std::size_t row, void* copy, void* asLoaded) {
        const auto& own = static_cast<const SplitColumns&>(ledger).arrays;
        own.store_changed(row, *static_cast<T*>(asLoaded), *static_cast<T*>(copy));
        own.load_twice(row, copy, asLoaded);
    }
};

}  // namespace triptych::dod
