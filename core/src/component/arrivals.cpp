#include <triptych/core/component/arrivals.hpp>

#include <utility>

namespace triptych::detail {

void TypeArrivals::append(ComponentID type, const TypeInfo& info) {
    if (type >= byId_.size()) byId_.resize(std::size_t{type} + 1);
    inOrder_.push_back(type);
    byId_[type] = {&info, inOrder_.size()};
    anyHasDestructor_ = anyHasDestructor_ || info.destroy != nullptr;
}

void TypeArrivals::copyFrom(const TypeArrivals& original) { *this = TypeArrivals(original); }
void TypeArrivals::swap(TypeArrivals& other) noexcept { std::swap(*this, other); }

}  // namespace triptych::detail
