// What user code attaches to a World: observers, resources, systems and deferred work.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

template <class S>
template <class T, class F>
Connection BasicWorld<S>::observe(detail::Observers& observers, const char* operation, F observer) {
    static_assert(std::is_invocable_v<F&, Entity>, "An observer must be callable with an Entity.");
    struct Typed final : detail::Observer {
        Typed(BasicWorld* owner, F&& callback) : world(owner), f(std::move(callback)) {
            bytes = sizeof(Typed);
        }
        void notify(EntityId id) override {
            if constexpr (std::is_invocable_v<F&, Entity>) f(Entity(id, world));
        }
        BasicWorld* world;
        F f;
    };
    parallel_.requireOwnerThread({operation, &detail::typeName<Stored<T>>});
    hasHadObservers_ = true;
    return observers.connect(componentId<T>(), std::make_unique<Typed>(this, std::move(observer)));
}

template <class S>
template <class T, class... Args>
T& BasicWorld<S>::setResource(Args&&... args) {
    parallel_.requireOwnerThread({"setResource", &detail::typeName<Stored<T>>});
    const ComponentID type = detail::attachmentId<T>();
    if constexpr (hooks::ExplainsEmptyQueries<S>) {
        storage_.resourceSet(detail::typeName<Stored<T>>());
    }
    auto* const value = new Stored<T>(detail::construct<Stored<T>>(std::forward<Args>(args)...));
    replaceResource(type, detail::Resources::own(value));
    return *value;
}

template <class S>
template <class T>
void BasicWorld<S>::removeResource() {
    parallel_.requireOwnerThread({"removeResource", &detail::typeName<Stored<T>>});
    replaceResource(detail::attachmentId<T>(), detail::Resources::nothing());
}

// Inside a scope the old value lingers in the queue, because a callback may still be using it.
template <class S>
void BasicWorld<S>::replaceResource(ComponentID type, detail::Resources::Owner value) {
    auto previous = resources_.exchange(type, std::move(value));
    if (detail::CommandQueue* const queue = previous ? openQueue() : nullptr) {
        queue->push({.info = &typeInfo<detail::Resources::Owner>}, std::move(previous));
    }
}

template <class S>
template <class SystemT, class... Args>
SystemT* BasicWorld<S>::registerSystem(Args&&... args) {
    static_assert(std::is_base_of_v<System, SystemT>,
                  "A system must derive from this World's System type (ISystem, or W::System).");
    if constexpr (std::is_base_of_v<System, SystemT>) {
        parallel_.requireOwnerThread({"registerSystem", &detail::typeName<SystemT>});
        auto system = std::make_unique<SystemT>(std::forward<Args>(args)...);
        SystemT* const registered = system.get();
        schedule_.add(detail::attachmentId<SystemT>(), std::move(system));
        return registered;
    } else {
        return nullptr;
    }
}

template <class S>
template <class F>
auto BasicWorld<S>::registerSystem(const char* name, std::int32_t priority, F body) -> System* {
    return registerSystem<detail::FunctionSystem<BasicWorld, F>>(name, priority, std::move(body));
}

template <class S>
void BasicWorld<S>::unregisterSystem(const System* system) {
    parallel_.requireOwnerThread({"unregisterSystem"});
    schedule_.remove(detail::noComponent, system);
}

template <class S>
template <class SystemT>
void BasicWorld<S>::unregisterSystem() {
    parallel_.requireOwnerThread({"unregisterSystem", &detail::typeName<SystemT>});
    schedule_.remove(detail::attachmentId<SystemT>(), nullptr);
}

template <class S>
template <class F>
void BasicWorld<S>::defer(F&& work) {
    using Callable = std::decay_t<F>;
    static_assert(std::is_invocable_v<Callable&, BasicWorld&>,
                  "Deferred work must be callable with a reference to this World.");
    if constexpr (std::is_invocable_v<Callable&, BasicWorld&>) {
        static constexpr Work described{typeInfo<Callable>, [](BasicWorld& world, void* callable) {
                                            (*static_cast<Callable*>(callable))(world);
                                        }};
        detail::CommandQueue* const open = openQueue();
        detail::CommandQueue& queue = open != nullptr ? *open : deferral_.flushQueue();
        queue.push({.kind = Kind::Work, .info = &described}, std::forward<F>(work));
    }
}

}  // namespace triptych
