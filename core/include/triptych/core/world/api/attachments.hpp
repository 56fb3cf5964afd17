// What user code attaches to a World: observers, resources, systems and deferred work.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

template <class S>
template <class T, class F>
Connection BasicWorld<S>::observe(detail::Observers& event, const char* operation, F observer) {
    static_assert(std::is_invocable_v<F&, Entity>, "An observer must be callable with an Entity.");
    // A unique_ptr of each derived type would be some forty more functions to compile.
    using Owner = std::unique_ptr<detail::Observer>;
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
    commands_.parallel().requireOwnerThread({operation, &detail::typeName<Stored<T>>});
    const ComponentID type = componentId<T>();
    return events_.connect(event, type, Owner(new Typed(this, std::move(observer))));
}

template <class S>
template <class T, class... Args>
T& BasicWorld<S>::setResource(Args&&... args) {
    commands_.parallel().requireOwnerThread({"setResource", &detail::typeName<Stored<T>>});
    const ComponentID type = detail::attachmentId<T>();
    monitor_.template onSetResource<Stored<T>>();
    auto* const value = new Stored<T>(detail::construct<Stored<T>>(std::forward<Args>(args)...));
    replaceResource(type, detail::Resources::own(value));
    return *value;
}

template <class S>
template <class T>
void BasicWorld<S>::removeResource() {
    commands_.parallel().requireOwnerThread({"removeResource", &detail::typeName<Stored<T>>});
    replaceResource(detail::attachmentId<T>(), detail::Resources::nothing());
}

// Inside a scope the old value lingers in the queue, because a callback may still be using it.
template <class S>
void BasicWorld<S>::replaceResource(ComponentID type, detail::Resources::Owner value) {
    auto previous = resources_.exchange(type, std::move(value));
    if (detail::CommandQueue* const queue = previous ? commands_.openQueue() : nullptr) {
        queue->push({.info = &typeInfo<detail::Resources::Owner>}, std::move(previous));
    }
}

template <class S>
template <class SystemT, class... Args>
SystemT* BasicWorld<S>::registerSystem(Args&&... args) {
    static_assert(std::is_base_of_v<System, SystemT>,
                  "A system must derive from this World's System type (ISystem, or W::System).");
    if constexpr (std::is_base_of_v<System, SystemT>) {
        commands_.parallel().requireOwnerThread({"registerSystem", &detail::typeName<SystemT>});
        const ComponentID type = detail::attachmentId<SystemT>();
        auto* const system = new SystemT(std::forward<Args>(args)...);
        schedule_.add(type, std::unique_ptr<SystemBase>(system));
        return system;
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
    commands_.parallel().requireOwnerThread({"unregisterSystem"});
    schedule_.remove(detail::noComponent, system);
}

template <class S>
template <class SystemT>
void BasicWorld<S>::unregisterSystem() {
    commands_.parallel().requireOwnerThread({"unregisterSystem", &detail::typeName<SystemT>});
    schedule_.remove(detail::attachmentId<SystemT>(), nullptr);
}

template <class S>
template <class F>
void BasicWorld<S>::defer(F&& work) {
    using Callable = std::decay_t<F>;
    static_assert(std::is_invocable_v<Callable&, BasicWorld&>,
                  "Deferred work must be callable with a reference to this World.");
    if constexpr (std::is_invocable_v<Callable&, BasicWorld&>) {
        static constexpr detail::DeferredWork described{
            typeInfo<Callable>,
            [](void* world, void* callable) { (*static_cast<Callable*>(callable))(from(world)); }};
        detail::CommandQueue* const open = commands_.openQueue();
        detail::CommandQueue& queue = open != nullptr ? *open : commands_.deferral().flushQueue();
        queue.push({.kind = Kind::Work, .info = &described}, std::forward<F>(work));
    }
}

}  // namespace triptych
