// The doo-hand column: doo's layout written directly, with no World, queue or checks. An entity is
// an object with a list of pointers to heap components, and a type's id is its slot in that list.
#include "baselines/by_hand.hpp"

#include <triptych/doo/base_component.hpp>

#include <vector>

namespace triptych::bench::stores {
namespace {

using doo::base_component;

template <class T>
struct Component : base_component {
    T value;
};

/// By type id. base_component has no virtual destructor, so each type leaves its own way to delete.
std::vector<void (*)(base_component*)> deleters;

template <class T>
std::size_t typeId() {
    static const std::size_t id = [] {
        deleters.push_back(
            [](base_component* doomed) { delete static_cast<Component<T>*>(doomed); });
        return deleters.size() - 1;
    }();
    return id;
}

struct Object {
    std::uint64_t id = 0;
    bool active = false;
    std::vector<base_component*> components;

    template <class T>
    [[nodiscard]] T* find(std::size_t type) const {
        if (type >= components.size() || components[type] == nullptr) return nullptr;
        return &static_cast<Component<T>*>(components[type])->value;
    }

    void clear() {
        for (std::size_t type = 0; type < components.size(); ++type) {
            if (components[type] != nullptr) deleters[type](components[type]);
        }
        components.clear();
    }
};

class Objects : public Imitation<Objects, std::uint64_t> {
public:
    Objects() = default;
    Objects(const Objects&) = delete;
    Objects& operator=(const Objects&) = delete;
    ~Objects() {
        for (Object& object : objects_) object.clear();
    }

    Id create() {
        if (free_.empty()) return objects_.emplace_back(Object{objects_.size(), true, {}}).id;
        Object& object = objects_[free_.back()];
        free_.pop_back();
        object.active = true;
        return object.id;
    }

    void destroy(Id entity) {
        Object& object = objects_[slotOf(entity)];
        object.clear();
        object.active = false;
        object.id = successorOf(entity);
        free_.push_back(slotOf(entity));
    }

    template <class T>
    void add(Id entity, T value = {}) {
        auto& components = objects_[slotOf(entity)].components;
        const std::size_t type = typeId<T>();
        if (type >= components.size()) components.resize(type + 1);
        components[type] = new Component<T>{{}, value};
    }

    template <class T>
    void remove(Id entity) {
        base_component*& slot = objects_[slotOf(entity)].components[typeId<T>()];
        delete static_cast<Component<T>*>(slot);
        slot = nullptr;
    }

    template <class T>
    T* get(Id entity) {
        using Stored = std::remove_const_t<T>;
        return objects_[slotOf(entity)].find<Stored>(typeId<Stored>());
    }

    template <class... Ts, class F>
    void each(F f) {
        const auto visit = [&f](Ts*... components) {
            if (((components != nullptr) && ...)) f(*components...);
        };
        [&](auto... types) {
            for (const Object& object : objects_) {
                if (object.active) visit(object.find<Ts>(types)...);
            }
        }(typeId<Ts>()...);
    }

    [[nodiscard]] std::size_t entityCount() const { return objects_.size() - free_.size(); }

private:
    std::vector<Object> objects_;
    std::vector<std::size_t> free_;
};

[[maybe_unused]] const bool registered = addByHand<Objects>("doo-hand");

}  // namespace
}  // namespace triptych::bench::stores
