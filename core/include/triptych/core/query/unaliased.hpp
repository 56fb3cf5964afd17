// `unaliased(callback)` is to a query what `restrict` is to a C function: a promise that, while the
// callback runs, the component types it names are reached through its parameters and no other way.
// dod then need not publish its copies, and no backend's loop needs alias checks.
#pragma once

#include <span>
#include <type_traits>
#include <utility>

#include <triptych/core/component/id.hpp>
#include <triptych/core/misuse.hpp>

namespace triptych {

template <class F>
struct Unaliased {
    F callback;
};

template <class F>
Unaliased<std::decay_t<F>> unaliased(F&& callback) {
    return {std::forward<F>(callback)};
}

namespace detail {

#ifdef NDEBUG
inline constexpr bool checkPromises = false;
#else
inline constexpr bool checkPromises = true;
#endif

// Records, for this thread, the promise of a running unaliased callback.
class Promise {
public:
    Promise(const void* world, std::span<const ComponentID> types);
    ~Promise();
    Promise(const Promise&) = delete;
    Promise& operator=(const Promise&) = delete;

    // Reports misuse if reaching `type` in `world` now would break a promise.
    static void enforce(const void* world, ComponentID type, Operation operation);

private:
    const void* world_;
    std::span<const ComponentID> types_;
    const Promise* outer_;
};

// In its place, where nothing is promised, or promises are not checked.
struct NoPromise {
    template <class Types>
    TRIPTYCH_INLINE NoPromise(const void* /*world*/, const Types& /*types*/) {}
};

template <class T>
TRIPTYCH_INLINE inline void checkPromise([[maybe_unused]] const void* world,
                                         [[maybe_unused]] const char* operation) {
    if constexpr (checkPromises && !TagType<T>) {
        Promise::enforce(world, componentId<T>(), {operation, &typeName<T>});
    }
}

}  // namespace detail
}  // namespace triptych
