// An Entity points at its World. So when a value is copied from one World to another, the entities
// inside it must be pointed at the new one.
//
// Aggregates and standard types are taken apart for that. Any other class is closed to us, and all
// we can do is notice that its bytes hold an entity of the old World.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <type_traits>

#include <triptych/core/component/anatomy.hpp>

namespace triptych::detail {

// The bytes of an Entity of any World.
struct EntityBytes {
    EntityId id;
    const void* world;
};

// Asked of every component type, so it uses only probes, and rules out most types by their size.
template <class... Enclosing>
struct HoldsNoEntity {
    template <class T>
    static constexpr bool accepts = [] {
        if constexpr (!std::is_class_v<T> || !requires { sizeof(T); } ||
                      (std::is_same_v<T, Enclosing> || ...)) {
            return true;
        } else if constexpr (std::is_trivially_copyable_v<T> &&
                             (sizeof(T) < sizeof(EntityBytes) || alignof(T) < alignof(void*))) {
            return true;
        } else if constexpr (std::is_aggregate_v<T> || anatomy::Standard<T>) {
            return everyPart<T, HoldsNoEntity<T, Enclosing...>>();
        } else {
            return sizeof(T) < sizeof(EntityBytes);
        }
    }();
};

template <class T>
concept MayHoldEntity = !HoldsNoEntity<>::accepts<std::remove_cv_t<std::remove_all_extents_t<T>>>;

class Rebinder {
public:
    // `slots` is the number of entity indices that `from` has used.
    Rebinder(const void* from, void* to, std::size_t slots) : from_(from), to_(to), slots_(slots) {}

    // Whether a value has been found to hold an entity that could not be rebound.
    [[nodiscard]] bool hasMissed() const { return hasMissed_; }

    // The value is const so that keys and bit-fields pass. No order or hash looks at the World.
    template <class T>
    void operator()([[maybe_unused]] const T& value) {
        if constexpr (MayHoldEntity<T>) visit(value);
    }

private:
    template <class World>
    void visit(const BasicEntity<World>& entity) {
        if (entity.world() != from_) return;
        const_cast<BasicEntity<World>&>(entity) = {entity.entityId(), static_cast<World*>(to_)};
    }

    template <class T>
    void visit(const T& value) {
        using anatomy::Form;
        constexpr Form form = anatomy::formOf<T>;
        if constexpr (form == Form::Array || anatomy::Container<T>) {
            for (const auto& element : value) (*this)(element);
        } else if constexpr (form == Form::Adaptor) {
            (*this)(anatomy::containerOf(value));
        } else if constexpr (form == Form::Optional) {
            if (value) (*this)(*value);
        } else if constexpr (form == Form::Record) {
            anatomy::withFields(value, [this](const auto&... fields) { ((*this)(fields), ...); });
        } else if constexpr (form == Form::Tuple || form == Form::Variant) {
            visitByIndex(value, anatomy::indicesOf(anatomy::PartsOf<T>{}));
        } else if constexpr (std::is_copy_constructible_v<T>) {
            if (!showsEntity(TRIPTYCH_ADDRESS_OF(value), sizeof(T))) return;
            // Bytes that T does not use may be left over from an Entity. In a copy they are zero.
            const auto room = std::make_unique<std::byte[]>(sizeof(T) + alignof(T));
            void* place = room.get();
            std::size_t space = sizeof(T) + alignof(T);
            const T* const copy = ::new (std::align(alignof(T), sizeof(T), place, space)) T(value);
            hasMissed_ = hasMissed_ || showsEntity(copy, sizeof(T));
            copy->~T();
        }
    }

    template <class T, std::size_t... N>
    void visitByIndex(const T& value, std::index_sequence<N...> /*each*/) {
        if constexpr (anatomy::formOf<T> == anatomy::Form::Tuple) {
            ((*this)(get<N>(value)), ...);
        } else {
            ((value.index() == N ? (*this)(*get_if<N>(&value)) : void()), ...);
        }
    }

    [[nodiscard]] bool showsEntity(const void* value, std::size_t size) const {
        for (std::size_t at = 0; at + sizeof(EntityBytes) <= size; at += alignof(void*)) {
            EntityBytes entity{};
            std::memcpy(&entity, static_cast<const std::byte*>(value) + at, sizeof entity);
            const bool isId = indexOf(entity.id) < slots_ && versionOf(entity.id) >= firstVersion &&
                              versionOf(entity.id) <= lastVersion;
            if (isId && entity.world == from_) return true;
        }
        return false;
    }

    const void* from_;
    void* to_;
    std::size_t slots_;
    bool hasMissed_ = false;
};

}  // namespace triptych::detail
