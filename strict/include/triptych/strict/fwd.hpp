// The names that world.hpp defines, without their cost.
#pragma once

#include <triptych/core/call_site.hpp>

namespace triptych {
template <class S>
class BasicWorld;
}

namespace triptych::strict {

class Storage;

using World = BasicWorld<Storage>;

}  // namespace triptych::strict

template <>
inline constexpr bool triptych::reportsMistakes<triptych::strict::World> = true;
