#include <triptych/addons/saving/load_error.hpp>

#include <fmt/format.h>

namespace triptych::detail::saving {
namespace {
thread_local Thrower currentThrower = nullptr;
}

void throwRefusalsWith(Thrower thrower) { currentThrower = thrower; }

void refuse(LoadError::Cause cause, std::string_view why, std::string_view remedy) {
    if (currentThrower != nullptr)
        currentThrower({cause, fmt::format("load: {}; {}", why, remedy)});
    reportMisuse({"load"}, why, remedy);
}

void refuseDamaged(std::string_view sign) {
    refuse(LoadError::Cause::Damaged,
           fmt::format("the stream is cut short, damaged or edited ({})", sign),
           "load a copy that is exactly as saved");
}

void refuseNotASave() {
    refuse(LoadError::Cause::NotASave, "the stream does not begin as a saved World does",
           "give it what `save` wrote, through the same kind of archive");
}

}  // namespace triptych::detail::saving
