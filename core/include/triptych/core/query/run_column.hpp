// One component's share of a run, as a real array, for as long as a RunColumn lives. `Pointer` is
// what `get` gives for the first entity of the run.
//
// Each kind says how many rows it can give at once, and is made from that pointer, the number of
// rows to skip, and the number to give.
#pragma once

#include <cstddef>
#include <utility>

#include <triptych/core/component/rules.hpp>
#include <triptych/core/query/row.hpp>

namespace triptych::detail {

// Any handle can lend one value. One of a backend that gives no runs need not have a `+`.
template <class Pointer>
class RunColumn : public Held<Pointer> {
public:
    static std::size_t longest(Pointer /*first*/) { return 1; }

    RunColumn(Pointer first, std::size_t skip, std::size_t /*rows*/)
        : Held<Pointer>(after(first, skip)) {}

private:
    static Pointer after(Pointer first, [[maybe_unused]] std::size_t skip) {
        if constexpr (requires { first + skip; }) {
            return first + skip;
        } else {
            return first;
        }
    }
};

// The storage's own array.
template <class T>
class RunColumn<T*> : public Held<T*> {
public:
    TRIPTYCH_INLINE static std::size_t longest(T* /*first*/) { return ~std::size_t{0}; }

    TRIPTYCH_INLINE RunColumn(T* first, std::size_t skip, std::size_t /*rows*/)
        : Held<T*>(first + skip) {}
};

// A backend keeps no array of a tag, but one tag is as good as another.
template <TagType T>
class RunColumn<T*> : public Held<T*> {
public:
    TRIPTYCH_INLINE static std::size_t longest(T* /*first*/) { return length; }

    TRIPTYCH_INLINE RunColumn(T* /*first*/, std::size_t /*skip*/, std::size_t /*rows*/)
        : Held<T*>(tags) {}

private:
    static constexpr std::size_t length = 4096;
    static inline T tags[length]{};
};

// A handle that lends copies of many rows together, as dod's does.
template <class Pointer>
    requires requires(Pointer handle) { handle.lendBlock(handle.longestBlock()); }
class RunColumn<Pointer> {
public:
    static std::size_t longest(Pointer first) { return first.longestBlock(); }

    RunColumn(Pointer first, std::size_t skip, std::size_t rows)
        : block_((first + skip).lendBlock(rows)) {}

    [[nodiscard]] TRIPTYCH_INLINE auto* get() const { return block_.get(); }

private:
    decltype(std::declval<Pointer>().lendBlock(1)) block_;
};

}  // namespace triptych::detail
