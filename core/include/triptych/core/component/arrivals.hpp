// The types that one World has held. An entity's values are copied and destroyed in the order in
// which their types arrived here, so snapshots and saves keep that order.
#pragma once

#include <cstddef>
#include <vector>

#include <triptych/core/component/id.hpp>
#include <triptych/core/memory_usage.hpp>

namespace triptych::detail {

class TypeArrivals {
public:
    [[nodiscard]] const std::vector<ComponentID>& inOrder() const { return inOrder_; }
    [[nodiscard]] std::size_t rankOf(ComponentID type) const { return byId_[type].rank; }
    [[nodiscard]] bool anyHasDestructor() const { return anyHasDestructor_; }

    void copyFrom(const TypeArrivals& original);
    void swap(TypeArrivals& other) noexcept;

    [[nodiscard]] MemoryUsage memoryUsage() const { return memoryOf(byId_) + memoryOf(inOrder_); }

protected:
    // Null for a type that has not arrived.
    [[nodiscard]] TRIPTYCH_INLINE const TypeInfo* find(ComponentID type) const {
        return type < byId_.size() ? byId_[type].type : nullptr;
    }
    void append(ComponentID type, const TypeInfo& info);

private:
    struct Entry {
        const TypeInfo* type = nullptr;
        std::size_t rank = 0;
    };

    std::vector<Entry> byId_;
    std::vector<ComponentID> inOrder_;
    bool anyHasDestructor_ = false;
};

}  // namespace triptych::detail
