// One change to a World, as plain data, so that it can wait its turn.
#pragma once

#include <cstdint>

#include <triptych/core/component/id.hpp>
#include <triptych/core/entity/id.hpp>

namespace triptych {

struct Command {
    enum class Kind : std::uint8_t {
        Add,
        AddAbsent,  // from getOrAdd, which saw no value
        Remove,     // from every entity, if `entity` is null
        Link,       // from setParent: adds the Parent in `value`
        Create,
        Destroy,  // from a worker, or under Timing::Immediate
        Work,     // from defer: user code whose own changes act at once
        Note,     // changes nothing, and is there to be looked up: see world/timing.hpp
        Nothing,  // but to end `value`, if there is one
    };

    // The adds of a spawn, a clone or a createMany. Observers are told only after the last.
    enum class Part : std::uint8_t { Alone, Earlier, Last, LastOfClone };

    EntityId entity = nullEntity;
    Kind kind = Kind::Nothing;
    bool isPlain = false;  // adds or removes a value that is only bytes, to one entity
    Part part = Part::Alone;
    ComponentID type = detail::noComponent;
    const TypeInfo* info = nullptr;  // describes `value`
    void* value = nullptr;           // owned by the command; null for a removal

    // The type under which a destroy can be looked up in the queue.
    static constexpr ComponentID wholeEntity = detail::noComponent - 1;
    static Command destroying(EntityId id) {
        return {.entity = id, .kind = Kind::Destroy, .type = wholeEntity};
    }

    // The type of a note whose value is the id of a child that is waiting to be linked.
    static constexpr ComponentID newChild = detail::noComponent - 2;
    static Command noting(EntityId id, ComponentID type) {
        return {.entity = id, .kind = Kind::Note, .type = type};
    }

    [[nodiscard]] bool adds() const { return kind <= Kind::Link && kind != Kind::Remove; }
    // The same plain change, perhaps to another entity.
    [[nodiscard]] bool alike(const Command& other) const {
        return isPlain && kind == other.kind && type == other.type;
    }
};

}  // namespace triptych
