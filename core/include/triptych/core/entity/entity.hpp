// An EntityId together with its World. Like a pointer, it is cheap to copy and owns nothing, and a
// const Entity can still change what it refers to. Each call forwards to the World.
//
// The class can be held, copied and compared where its World is only declared: see fwd.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>  // the lightest header that declares std::hash
#include <type_traits>
#include <utility>

#include <triptych/core/call_site.hpp>
#include <triptych/core/component/type_name.hpp>
#include <triptych/core/entity/id.hpp>
#include <triptych/core/misuse.hpp>

namespace triptych {

template <class World>
class BasicEntity;

// Entity::destroy, in its two forms. As constrained overloads, GCC 12 would refuse
// `&Entity::destroy`. The namespace keeps argument-dependent lookup out of `detail`.
namespace detail::destroying {

template <class World, bool WithSite = reportsMistakes<World>>
struct Destroys {
    void destroy() const {
        const auto& self = static_cast<const BasicEntity<World>&>(*this);
        if (self.world() != nullptr) self.world()->destroy(self.entityId());
    }
};

template <class World>
struct Destroys<World, true> {
    void destroy(CallSite site = {}) const {
        const auto& self = static_cast<const BasicEntity<World>&>(*this);
        if (self.world() != nullptr) self.world()->destroy({self.entityId(), site});
    }
};

}  // namespace detail::destroying

template <class World>
class BasicEntity : public detail::destroying::Destroys<World> {
    // Through a struct, which puts off the look into the World until a call needs it.
    template <class T>
    struct Lookup {
        using Type = typename World::template Reference<T>;
    };
    template <class T>
    using Reference = typename Lookup<T>::Type;

public:
    static const BasicEntity INVALID;

    constexpr BasicEntity() = default;
    constexpr BasicEntity(EntityId id, World* world) : id_(id), world_(world) {}

    // The slot's current occupant, or INVALID if it has none.
    BasicEntity(std::uint32_t index, World* world)
        : BasicEntity(world != nullptr ? world->entityAt(index) : BasicEntity{}) {}

    [[nodiscard]] constexpr std::uint32_t id() const { return indexOf(id_); }
    [[nodiscard]] constexpr std::uint32_t version() const { return versionOf(id_); }
    [[nodiscard]] constexpr EntityId entityId() const { return id_; }
    [[nodiscard]] constexpr World* world() const { return world_; }
    constexpr operator EntityId() const { return id_; }

    [[nodiscard]] bool isValid() const { return world_ != nullptr && world_->isValid(id_); }
    explicit operator bool() const { return isValid(); }
    constexpr bool operator==(const BasicEntity& other) const {
        return id_ == other.id_ && world_ == other.world_;
    }

    template <class T, class... Args>
    TRIPTYCH_INLINE Reference<T> add(Args&&... args) const {
        return worldFor<T>("add").template add<T>(id_, static_cast<Args&&>(args)...);
    }

    template <class T>
    TRIPTYCH_INLINE Reference<T> add(std::type_identity_t<std::remove_const_t<T>>&& value) const {
        return worldFor<T>("add").template add<T>(id_, std::move(value));
    }

    template <class T>
    Reference<T> getOrAdd() const {
        return worldFor<T>("getOrAdd").template getOrAdd<T>(id_);
    }

    template <class T>
    void remove() const {
        if (world_ != nullptr) world_->template remove<T>(id_);
    }

    template <class T>
        requires(!reportsMistakes<World>)
    [[nodiscard]] bool has() const {
        return world_ != nullptr && world_->template has<T>(id_);
    }

    template <class T>
        requires(!reportsMistakes<World>)
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE auto get() const {
        return world_ != nullptr ? world_->template get<T>(id_) : nullptr;
    }

    // The same two on `strict`. A default argument on those above would change the type of
    // `&Entity::has<T>` for everyone.
    template <class T>
        requires reportsMistakes<World>
    [[nodiscard]] bool has(CallSite site = {}) const {
        return world_ != nullptr && world_->template has<T>({id_, site});
    }

    template <class T>
        requires reportsMistakes<World>
    [[nodiscard]] auto get(CallSite site = {}) const {
        return world_ != nullptr ? world_->template get<T>({id_, site}) : nullptr;
    }

    template <class T, class F>
    bool patch(F&& f) const {
        return world_ != nullptr && world_->template patch<T>(id_, std::forward<F>(f));
    }

    template <class T, class F>
    void patchOrAdd(F&& f) const {
        worldFor<T>("patchOrAdd").template patchOrAdd<T>(id_, std::forward<F>(f));
    }

private:
    template <class T>
    TRIPTYCH_RELEASE_INLINE World& worldFor(const char* operation) const {
        if (world_ == nullptr) [[unlikely]] {
            reportMisuse({operation, &detail::typeName<std::remove_const_t<T>>},
                         "the entity is INVALID", "check isValid() first");
        }
        return *world_;
    }

    EntityId id_ = nullEntity;
    World* world_ = nullptr;
};

template <class World>
constexpr BasicEntity<World> BasicEntity<World>::INVALID{};

namespace detail {

// A parameter that accepts an Entity or a bare EntityId. Only an Entity can be told to be foreign.
template <class World>
class Handle {
public:
    using Site = std::conditional_t<reportsMistakes<World>, CallSite, NoSite>;

    TRIPTYCH_INLINE Handle(EntityId id, Site site = {}) : id_(id), site_(site) {}
    TRIPTYCH_INLINE Handle(BasicEntity<World> entity, Site site = {})
        : id_(entity), world_(entity.world()), bare_(false), site_(site) {}

    // The id as `world` should see it: null if it belongs elsewhere.
    [[nodiscard]] TRIPTYCH_INLINE EntityId in(const World* world) const {
        return bare_ || world_ == world ? id_ : nullEntity;
    }
    [[nodiscard]] EntityId id() const { return id_; }
    [[nodiscard]] Site site() const { return site_; }

private:
    EntityId id_;
    const World* world_ = nullptr;
    bool bare_ = true;
    TRIPTYCH_MAY_BE_EMPTY Site site_;
};

}  // namespace detail
}  // namespace triptych

template <class World>
struct std::hash<triptych::BasicEntity<World>> {
    std::size_t operator()(triptych::BasicEntity<World> entity) const noexcept {
        return static_cast<std::size_t>(entity.entityId());
    }
};
