// What Storage does without knowing a component type. See ../storage.hpp for who compiles this.
#pragma once

#include <algorithm>
#include <vector>

#include <triptych/dod/storage.hpp>

namespace triptych::dod {

template <class Map>
std::string Storage<Map>::validate() const {
    return all_.validate(entities_);
}

template <class Map>
void Storage<Map>::copyFrom(const Storage& original, std::span<const TypeInfo* const> types) {
    changers_ = original.changers_;
    all_ = original.all_.copy(types);
}

template <class Map>
void Storage<Map>::swap(Storage& other) noexcept {
    std::swap(all_, other.all_);
    changers_.swap(other.changers_);
}

template <class Map>
void Storage<Map>::setChanger(ComponentID type, Changer<Map, Record> changer) {
    if (type >= changers_.size()) changers_.resize(type + std::size_t{1});
    changers_[type] = changer;
}

template <class Map>
void Storage<Map>::reconcileLoans() noexcept {
    for (const auto* each : all_.byBit()) {
        if (each->ledger != nullptr) each->ledger->reconcileThisThread();
    }
}

// Entities with the same set of types become neighbours, in the same order in every manager. A join
// then has at most one run per set.
template <class Map>
void Storage<Map>::optimize() {
    // Number the sets: each manager in turn splits every set into those it holds and the rest.
    std::vector<std::uint32_t> setOf(entities_.slotCount());
    std::uint32_t setCount = 1;
    for (auto* const each : all_.byBit()) {
        std::vector<std::uint32_t> splitInto(setCount);
        for (std::size_t row = 0; row < each->len; ++row) {
            std::uint32_t& set = setOf[indexOf(EntityId{each->owner[row]})];
            if (splitInto[set] == 0) splitInto[set] = setCount++;
            set = splitInto[set];
        }
    }

    std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
    std::vector<std::uint32_t> order;
    for (auto* const each : all_.byBit()) {
        keyed.clear();
        for (std::uint32_t row = 0; row < each->len; ++row) {
            const std::uint32_t index = indexOf(EntityId{each->owner[row]});
            keyed.emplace_back((std::uint64_t{setOf[index]} << 32) | index, row);
        }
        if (std::ranges::is_sorted(keyed)) continue;
        std::ranges::sort(keyed);
        order.clear();
        for (const auto& [key, row] : keyed) order.push_back(row);
        each->helper.reorder(order);
        if (each->ledger != nullptr) each->ledger->noteReordering(order);
        ++each->version;
    }
}

}  // namespace triptych::dod
