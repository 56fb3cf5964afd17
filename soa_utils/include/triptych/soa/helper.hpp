// Everything that managers have in common: memory, moving rows, and the two indexes.
//
// `owner[row]` is the entity that owns a row, and `owned[entity]` is the row that it owns. They are
// always each other's inverse. Rows are added at the end, and removal keeps them dense:
//
//   destroy(1)     owner [ a  b  c  d ]    ->    [ a  d  c ]     owned: b erased, d -> 1
//                  range [ 1  2  3  4 ]    ->    [ 1  4  3 ]
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <unordered_map>
#include <utility>

#include <triptych/core/first_error.hpp>
#include <triptych/core/misuse.hpp>
#include <triptych/soa/arrays.hpp>

// Put this anywhere among a manager's public members, and call `helper.init` in its constructor.
#define SOA_COMPONENT_BASE(D) SOA_COMPONENT_BASE_WITH(D, ::soa::hash_map)

// The same, with another type for `owned`, such as soa::paged_map. The helper comes last, so that
// its move operations run after the others and can reset them.
#define SOA_COMPONENT_BASE_WITH(D, ...)                                        \
    std::size_t len = 0;                                                       \
    std::size_t cap = 0;                                                       \
    std::uint64_t* owner = nullptr;                                            \
    __VA_ARGS__ owned;                                                         \
    ::soa::helper<D> helper;                                                   \
    std::size_t create(std::uint64_t entity) { return helper.create(entity); } \
    void destroy(std::size_t index) { helper.destroy(index); }                 \
    bool remove(std::uint64_t entity) { return helper.remove(entity); }        \
    [[nodiscard]] std::size_t size() const { return len; }

namespace soa {

using hash_map = std::unordered_map<std::uint64_t, std::size_t>;

template <class D>
class helper {
public:
    helper() = default;
    ~helper() = default;

    // A manager that has been moved from is empty, and can be used again.
    helper(helper&& other) noexcept : arrays_(std::move(other.arrays_)), offset_(other.offset_) {
        other.reset_manager();
    }

    helper& operator=(helper&& other) noexcept {
        if (this == &other) return *this;
        arrays_ = std::move(other.arrays_);
        offset_ = other.offset_;
        other.reset_manager();
        return *this;
    }

    // `pointers` are the addresses of the manager's own array pointers.
    template <class... Fields>
    void init(D* self, std::size_t capacity, Fields**... pointers) {
        static_assert((triptych::detail::MovesSafely::accepts<Fields> && ...),
                      "The elements of a manager's arrays must be movable without throwing.");
        if (arrays_.attached()) {
            triptych::reportMisuse({"helper.init"}, "called twice", "pass every array in one call");
        }
        offset_ = reinterpret_cast<std::byte*>(this) - reinterpret_cast<std::byte*>(self);
        arrays_.attach(static_cast<void*>(&self->owner), detail::element_info<std::uint64_t>);
        (arrays_.attach(static_cast<void*>(pointers), detail::element_info<Fields>), ...);
        reallocate(capacity);
    }

    // Appends a value-initialised row, and returns its index.
    std::size_t create(std::uint64_t entity) {
        if (!arrays_.attached()) [[unlikely]] {
            triptych::reportMisuse({"create"}, "the manager's arrays are unknown",
                                   "call helper.init in its constructor");
        }
        D& m = manager();
        if (m.len == m.cap) [[unlikely]]
            grow();
        arrays_.append_value_initialised();
        bool added = false;
        triptych::detail::allOrNothing([&] { added = enter(m, entity); },
                                       [&] { arrays_.swapRemove(m.len); });
        if (!added) [[unlikely]] {
            arrays_.swapRemove(m.len);
            triptych::reportMisuse({"create"}, triptych::EntityId{entity},
                                   m.owned.contains(entity)
                                       ? "already has a row in this manager"
                                       : "has the index of another version that owns a row",
                                   "remove that row first");
        }
        m.owner[m.len] = entity;
        return m.len++;
    }

    // Appends a row of raw memory, for a caller that will construct every field. Returns false, and
    // does nothing, if the entity has a row.
    TRIPTYCH_RELEASE_INLINE bool append_raw(D& m, std::uint64_t entity) {
        const std::size_t row = m.len;
        if (row == m.cap) [[unlikely]] {
            if (m.owned.contains(entity)) return false;
            grow();
        }
        if (!enter(m, entity)) return false;
        m.owner[row] = entity;
        arrays_.setRows(m.len = row + 1);
        return true;
    }

    void destroy(std::size_t index) {
        if (!arrays_.attached() || index >= manager().len) {
            triptych::reportMisuse({"destroy"}, "the index is out of range",
                                   "pass a row below size(), or call remove(entity)");
        }
        remove(manager().owner[index]);
    }

    // Returns false if the entity owns no row.
    bool remove(std::uint64_t entity) {
        if (arrays_.rows() == 0) return false;
        return remove(manager(), entity,
                      [this](std::size_t row, std::size_t /*last*/) { arrays_.swapRemove(row); });
    }

    // For a caller that knows the arrays' types: `fill_hole(row, last)` takes care of every field.
    template <class FillHole>
    TRIPTYCH_RELEASE_INLINE bool remove(D& m, std::uint64_t entity, FillHole fill_hole) {
        const auto found = m.owned.find(entity);
        if (found == m.owned.end()) return false;
        const std::size_t row = found->second;
        const std::size_t last = m.len - 1;
        m.owned.erase(found);
        if (row != last) {
            m.owner[row] = m.owner[last];
            point(m, m.owner[row], row);
        }
        fill_hole(row, last);
        arrays_.setRows(m.len = last);
        return true;
    }

    void reserve(std::size_t more) {
        const D& m = manager();
        const std::size_t needed = m.len + more;
        if (needed > m.cap) reallocate(needed > 2 * m.cap ? needed : 2 * m.cap);
    }

    void shrink_to_fit(std::size_t spare = 0) { reallocate(arrays_.rows() + spare); }

    // Into a manager with no rows. See Columns::copyRows, where `owner` is column 0.
    void copy_rows(const D& original, std::span<const triptych::TypeInfo* const> by_column) {
        D& m = manager();
        reallocate(original.len);
        auto owned = copy_of(original.owned);
        arrays_.copyRows(original.helper.arrays_, by_column);
        m.owned = std::move(owned);
        m.len = original.len;
    }

    // Row i becomes what row order[i] was.
    void reorder(std::span<const std::uint32_t> order) {
        D& m = manager();
        arrays_.reallocate(m.cap, order.data());
        for (std::size_t row = 0; row < m.len; ++row) point(m, m.owner[row], row);
    }

    // The arrays given to `init`, without their types.
    [[nodiscard]] auto fields() const { return arrays_.list().subspan(1); }
    [[nodiscard]] std::size_t row_bytes() const { return arrays_.rowBytes(); }
    [[nodiscard]] triptych::MemoryUsage memory_usage() const { return arrays_.memoryUsage(); }

private:
    D& manager() {
        return *static_cast<D*>(static_cast<void*>(reinterpret_cast<std::byte*>(this) - offset_));
    }

    TRIPTYCH_NOINLINE void grow() { reserve(manager().cap == 0 ? 8 : 1); }

    // Points `owned` at the next row. False if the entity has one.
    TRIPTYCH_RELEASE_INLINE static bool enter(D& m, std::uint64_t entity) {
        if constexpr (requires { m.owned.pages(); }) {
            return m.owned.try_emplace(entity, m.len, m.owner).second;
        } else {
            return m.owned.try_emplace(entity, m.len).second;
        }
    }

    // A plain copy of a hash map has the buckets of the original's fullest moment.
    template <class Map>
    static Map copy_of(const Map& owned) {
        if constexpr (std::is_same_v<Map, hash_map>) {
            if (owned.bucket_count() > 4 * owned.size())
                return Map(owned.begin(), owned.end(), owned.size());
        }
        return owned;
    }

    TRIPTYCH_RELEASE_INLINE static void point(D& m, std::uint64_t entity, std::size_t row) {
        if constexpr (requires { m.owned.repoint(entity, row); }) {
            m.owned.repoint(entity, row);
        } else {
            m.owned.find(entity)->second = row;
        }
    }

    void reallocate(std::size_t capacity) {
        arrays_.reallocate(capacity);
        manager().cap = capacity;
    }

    void reset_manager() {
        if (!arrays_.attached()) return;
        D& m = manager();
        m.len = m.cap = 0;
        m.owner = nullptr;
        m.owned.clear();
    }

    detail::arrays arrays_;
    std::ptrdiff_t offset_ = 0;  // of this helper within its manager
};

}  // namespace soa
