#include <triptych/core/world/events.hpp>

#include <triptych/core/first_error.hpp>

namespace triptych::detail {

void Events::withoutOnRemove(void (*work)(void* context), void* context) {
    Observers kept = std::exchange(onRemove_, {});
    const Finally reconnect([&] { onRemove_ = std::move(kept); });
    work(context);
}

}  // namespace triptych::detail
