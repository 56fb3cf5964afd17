// Puts entities in order of index, at a cost that follows their number. Many go through an
// IndexSet, which has a bit for every slot of the World. A few are compared.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <triptych/core/query/index_set.hpp>

namespace triptych::detail {

class IndexSorter {
public:
    // `forEach` is given a function to call with each of `count` different ids.
    template <class ForEach>
    void sort(std::size_t count, std::size_t slotCount, ForEach forEach) {
        constexpr std::size_t slotsPerComparedId = 1024;  // where the two cost about the same
        const bool areFew = count < slotCount / slotsPerComparedId;
        few_.clear();
        many_.reset(areFew ? 0 : slotCount);
        if (areFew) {
            forEach([this](EntityId id) { few_.push_back(indexOf(id)); });
            std::sort(few_.begin(), few_.end());
        } else {
            forEach([this](EntityId id) { many_.insert(id); });
        }
    }

    // Calls f(index), lowest first.
    template <class F>
    void forEach(F f) const {
        for (const std::uint32_t index : few_) f(index);
        many_.forEach(f);
    }

    [[nodiscard]] MemoryUsage memoryUsage() const { return memoryOf(few_) + many_.memoryUsage(); }

private:
    std::vector<std::uint32_t> few_;
    IndexSet many_;
};

}  // namespace triptych::detail
