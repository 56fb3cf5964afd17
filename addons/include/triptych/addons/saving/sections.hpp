// What each entry of the list does in `save` and `load`. A component, a resource or a relation
// writes its section from a World, and reads it into a scratch World. What cannot go there waits in
// the section, until the whole stream has proved sound.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <triptych/addons/saving/listed.hpp>
#include <triptych/addons/saving/save_file.hpp>
#include <triptych/relations.hpp>

namespace triptych::detail::saving {

// One listed type, as `load` sees it.
template <class World>
class SectionLoader {
public:
    virtual ~SectionLoader() = default;
    // Returns the number of components that it added.
    virtual std::size_t read(OpenedSave& save, const Shape& saved, World& scratch,
                             const LiveEntities& live) = 0;
    virtual void admit(World& /*scratch*/) {}
    virtual void finish(World& /*world*/) {}
};

template <class T>
ListedType listedAs(Role role, const Shape* shape) {
    return {role, typeName<T>(), savedName<T>, shape};
}

template <class T>
struct Section {
    using Value = T;
    static ListedType type() { return listedAs<T>(Role::Component, shapeOf<T>()); }
    static ComponentID id() { return componentId<T>(); }

    template <class World>
    static void write(Writer& writer, const World& world, const LiveEntities& live) {
        std::vector<EntityId> owners;
        for (const EntityId id : live.all()) {
            if (world.template has<T>(id)) owners.push_back(id);
        }
        writer.out.open(Group::List, owners.size());
        for (const EntityId id : owners) {
            writer.out.open(Group::Object, 2);
            writer.out.number(indexOf(id));
            if (!shapeOf<T>()->isEmptyRecord()) writer.write(*world.template get<const T>(id));
            writer.out.close();
        }
        writer.out.close();
    }

    template <class World>
    struct Loader final : SectionLoader<World> {
        std::size_t read(OpenedSave& save, const Shape& saved, World& scratch,
                         const LiveEntities& live) override {
            Source& in = save.reader.in;
            const std::size_t count = in.open(Group::List);
            // An empty value is its owner's index alone. In format 1 only a tag was.
            const bool hasValue = !saved.isEmptyRecord() || (saved.isOfFormat1 && !TagType<T>);
            for (std::size_t left = count; left != 0; --left) {
                if (hasValue) in.open(Group::Tuple, 2);
                const EntityId id = live.at(in.number<std::uint32_t>());
                damagedUnless(!scratch.template has<T>(id), "an entity has a component twice");
                auto value = hasValue ? save.reader.make<T>(saved) : Reader::blank<T>();
                scratch.template add<T>(id, std::move(*value));
                if (hasValue) in.close();
            }
            in.close();
            return count;
        }

        void admit(World& scratch) override { WorldAccess<World>::template admit<T>(scratch); }
    };
};

template <class T>
struct Section<Resource<T>> {
    using Value = std::remove_const_t<T>;
    static ListedType type() { return listedAs<Value>(Role::Resource, shapeOf<Value>()); }
    static ComponentID id() { return attachmentId<T>(); }

    template <class World>
    static void write(Writer& writer, const World& world, const LiveEntities& /*live*/) {
        const Value* const resource = world.template resource<Value>();
        writer.out.open(Group::List, resource != nullptr ? 1 : 0);
        if (resource != nullptr) writer.write(*resource);
        writer.out.close();
    }

    // A resource that was listed only after the save is left as the program has set it.
    template <class World>
    struct Loader final : SectionLoader<World> {
        std::size_t read(OpenedSave& save, const Shape& saved, World& /*scratch*/,
                         const LiveEntities& /*live*/) override {
            const std::size_t size = save.reader.in.open(Group::List);
            damagedUnless(size <= 1, "a resource has several values");
            if (size == 1) loaded = save.reader.make<Value>(saved).release();
            save.reader.in.close();
            isInSave = true;
            return 0;
        }

        void finish(World& world) override {
            if (isInSave) replaceResource(world, std::move(loaded));
        }

        std::unique_ptr<Value> loaded;
        bool isInSave = false;
    };
};

template <class R>
struct Section<Relation<R>> {
    using Value = bool;  // it has none
    static ListedType type() { return listedAs<R>(Role::Relation, &leaf<Kind::Record>); }
    static ComponentID id() { return attachmentId<R>(); }

    template <class World>
    static void write(Writer& writer, const World& world, const LiveEntities& live) {
        const auto links = relation<R>(world);
        writeLinks(writer, {familiesOf(live, [&](EntityId id) { return links.targetsOf(id); }),
                            familiesOf(live, [&](EntityId id) { return links.sourcesOf(id); })});
    }

    template <class World>
    struct Loader final : SectionLoader<World> {
        std::size_t read(OpenedSave& save, const Shape& /*saved*/, World& scratch,
                         const LiveEntities& live) override {
            const SavedLinks saved = save.readLinks();
            const auto links = relation<R>(scratch);
            for (const Family& family : saved.targets) {
                for (const auto target : family.members) {
                    links.link(live.at(family.head), live.at(target));
                }
            }
            for (const Family& family : saved.sources) {
                for (const auto source : family.members) {
                    links.putLastAmongSources(live.at(source), live.at(family.head));
                }
            }
            return 0;
        }
    };
};

// A Skipped type has a place in the list, and no section.
template <class T>
struct Section<Skipped<T>> {
    using Value = bool;
    static ListedType type() { return listedAs<std::remove_const_t<T>>(Role::Component, nullptr); }
    static ComponentID id() { return componentId<T>(); }
};
template <class T>
struct Section<Skipped<Resource<T>>> {
    using Value = bool;
    static ListedType type() { return listedAs<std::remove_const_t<T>>(Role::Resource, nullptr); }
    static ComponentID id() { return attachmentId<T>(); }
};
template <class R>
struct Section<Skipped<Relation<R>>> {
    using Value = bool;
    static ListedType type() { return listedAs<R>(Role::Relation, nullptr); }
    static ComponentID id() { return attachmentId<R>(); }
};

}  // namespace triptych::detail::saving
