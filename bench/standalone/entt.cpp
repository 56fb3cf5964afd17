#include "baselines/entt_common.hpp"

namespace triptych::bench::stores {

[[maybe_unused]] static const bool registered =
    addCommon<Form::view>("entt-view") && addCommon<Form::best>("entt-best");

}  // namespace triptych::bench::stores
