// The managers that dod::World generates, through the same macro and helper as a hand-written one.
// The base holds what the macro declares, which is all that a join needs. A derived class adds the
// arrays: one per field, one for the whole value, or none for a tag.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>

#include <triptych/core/component/id.hpp>
#include <triptych/core/entity/id.hpp>
#include <triptych/core/recent_peak.hpp>
#include <triptych/dod/split_pointer.hpp>
#include <triptych/soa_utils.hpp>

namespace triptych::dod {

inline constexpr std::uint32_t noRow = ~std::uint32_t{0};

TRIPTYCH_INLINE constexpr std::uint64_t keyOf(EntityId id) {
    return static_cast<std::uint64_t>(id);
}

template <class Map>
struct ManagerBase {
    SOA_COMPONENT_BASE_WITH(ManagerBase, Map)

    std::uint64_t version = 1;  // grows whenever rows come, go or move
    std::uint32_t bit = 0;      // in the storage's TypeSets
    ComponentID type = 0;
    const TypeInfo* info = nullptr;
    Ledger* ledger = nullptr;  // if its values are lent
    detail::RecentPeak recentPeak;
    std::uint64_t reservedUntil = 0;  // in arrivals: room that was asked for stays until it is used

    // Out of line, or every type would have a copy of both.
    TRIPTYCH_NOINLINE ManagerBase() = default;
    TRIPTYCH_NOINLINE virtual ~ManagerBase() = default;
    ManagerBase(const ManagerBase&) = delete;
    ManagerBase& operator=(const ManagerBase&) = delete;

    // Each grows whenever a row is added, or removed. Both grow when the rows are reordered.
    [[nodiscard]] std::uint64_t gains() const { return version + len; }
    [[nodiscard]] std::uint64_t losses() const { return version - len; }
    [[nodiscard]] std::uint64_t arrivals() const { return gains() / 2; }  // or a few more

    // With the map's code in line, the cache misses of successive lookups overlap.
    [[nodiscard]] TRIPTYCH_FLATTEN std::uint32_t rowOf(std::uint64_t entity) const {
        const auto found = owned.find(entity);
        return found != owned.end() ? static_cast<std::uint32_t>(found->second) : noRow;
    }

    // For a caller that does not know the type. False if it has a row, or is not whole and plain.
    virtual bool insertBytes(EntityId /*id*/, const void* /*value*/) { return false; }
    virtual bool erase(EntityId id) = 0;                      // false if it has no row
    [[nodiscard]] virtual ManagerBase* newEmpty() const = 0;  // of the same type

protected:
    TRIPTYCH_RELEASE_INLINE bool append(EntityId id) {
        ++version;
        return helper.append_raw(*this, keyOf(id));
    }

    template <class FillHole>
    TRIPTYCH_RELEASE_INLINE bool eraseRow(EntityId id, FillHole fillHole) {
        if (!helper.remove(*this, keyOf(id), fillHole)) return false;
        ++version;
        return true;
    }
};

// The classic sparse set. It takes any component.
template <class T, class Map>
struct WholeManager final : ManagerBase<Map> {
    using Pointer = T*;

    T* values = nullptr;  // stays null for a tag

    WholeManager() {
        this->info = &typeInfo<T>;
        if constexpr (TagType<T>) {
            this->helper.init(this, 0);
        } else {
            this->helper.init(this, 0, &values);
        }
    }

    [[nodiscard]] TRIPTYCH_INLINE T* at([[maybe_unused]] std::size_t row) const {
        if constexpr (TagType<T>) {
            return &tagInstance<T>;
        } else {
            return values + row;
        }
    }

    template <class Value>
    TRIPTYCH_RELEASE_INLINE T* insert(EntityId id, [[maybe_unused]] Value&& value) {
        if (!this->append(id)) return nullptr;
        T* const place = at(this->len - 1);
        if constexpr (!TagType<T>) ::new (static_cast<void*>(place)) T(static_cast<Value&&>(value));
        return place;
    }

    bool insertBytes([[maybe_unused]] EntityId id, [[maybe_unused]] const void* value) override {
        if constexpr (std::is_trivially_copyable_v<T> &&
                      std::is_trivially_copy_constructible_v<T>) {
            return insert(id, *static_cast<const T*>(value)) != nullptr;
        }
        return false;
    }

    [[nodiscard]] WholeManager* newEmpty() const override { return new WholeManager; }

    TRIPTYCH_RELEASE_INLINE bool erase(EntityId id) override {
        return this->eraseRow(
            id, [&]([[maybe_unused]] std::size_t row, [[maybe_unused]] std::size_t last) {
                if constexpr (!TagType<T>) {
                    at(row)->~T();
                    if (row == last) return;
                    ::new (static_cast<void*>(at(row))) T(static_cast<T&&>(*at(last)));
                    at(last)->~T();
                }
            });
    }
};

template <class T, class Map>
struct SplitManager final : ManagerBase<Map> {
    using Pointer = SplitPointer<T>;

    SplitColumns<T> columns;

    SplitManager() {
        this->info = &soa::columns<T>::type_info;
        this->ledger = &columns;
        columns.arrays.attach(this->helper, this);
    }

    [[nodiscard]] TRIPTYCH_INLINE Pointer at(std::size_t row) const { return {columns, row}; }

    TRIPTYCH_RELEASE_INLINE Pointer insert(EntityId id, const T& value) {
        if (!this->append(id)) return nullptr;
        const std::size_t row = this->len - 1;
        columns.arrays.store(row, value);
        return at(row);
    }

    [[nodiscard]] SplitManager* newEmpty() const override { return new SplitManager; }

    TRIPTYCH_RELEASE_INLINE bool erase(EntityId id) override {
        return this->eraseRow(id, [this](std::size_t row, std::size_t last) {
            columns.arrays.store(row, columns.arrays.load(last));
            columns.noteRemoval(row, last);
        });
    }
};

template <class T>
concept Split = soa::is_split<T>;

template <class T, class Map>
using Manager = std::conditional_t<Split<T>, SplitManager<T, Map>, WholeManager<T, Map>>;

}  // namespace triptych::dod
