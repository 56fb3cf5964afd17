#include <algorithm>
#include <tuple>

#include <triptych/core/world/registry.hpp>

namespace triptych::detail {

std::size_t countDistinct(std::vector<std::vector<ComponentID>> sets) {
    for (auto& set : sets) std::ranges::sort(set);
    std::ranges::sort(sets);
    return sets.size() - std::ranges::unique(sets).size();
}

std::vector<ComponentInfo> describeByName(std::vector<ComponentID> types) {
    std::ranges::sort(types);
    types.erase(std::ranges::unique(types).begin(), types.end());
    std::vector<ComponentInfo> described(types.size());
    std::ranges::transform(types, described.begin(), componentInfo);
    // Two local types can print alike.
    std::ranges::sort(described, {}, [](const ComponentInfo& type) {
        return std::tie(type.name, type.size, type.alignment);
    });
    return described;
}

}  // namespace triptych::detail
