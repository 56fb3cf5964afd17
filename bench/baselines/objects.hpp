// The two object-oriented columns, in which a game object holds all of its data and updates itself.
//
//   objects   vector [ object | object |  free  | object ]     update() is a direct call
//   virtual   vector [   *    |   *    |  null  |   *    ]     update() is a virtual call
//                        `-> object on the heap
//
// Both run the same classes. A class has `bool update(Game&)`, and `bool lateUpdate(Game&)` if part
// of its frame must wait for all the other objects. An object that returns false is destroyed.
#pragma once

#include "baselines/baseline.hpp"

#include <triptych/bench/builtin/scenario.hpp>

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

namespace triptych::bench::objects {

using namespace builtin;

/// A slot of the column `objects`.
template <class Kind>
struct InPlace : std::optional<Kind> {
    using Game = typename Kind::Game;

    bool update(Game& game) { return (*this)->update(game); }
    bool lateUpdate(Game& game) { return (*this)->lateUpdate(game); }
};

/// One base for every class of every game, hence the `void*`. Given a base with a single subclass,
/// the compiler would replace the virtual call, as it cannot in a real hierarchy.
struct GameObject {
    virtual ~GameObject() = default;
    virtual bool update(void* game) = 0;
    virtual bool lateUpdate(void* game) = 0;
};

/// A slot of the column `virtual`.
template <class Kind>
class OnHeap {
public:
    using Game = typename Kind::Game;

    explicit operator bool() const { return object_ != nullptr; }
    Kind& operator*() { return static_cast<Subclass&>(*object_).self; }
    void emplace(const Kind& kind) { object_ = std::make_unique<Subclass>(kind); }
    void reset() { object_.reset(); }

    bool update(Game& game) { return object_->update(&game); }
    bool lateUpdate(Game& game) { return object_->lateUpdate(&game); }

private:
    struct Subclass final : GameObject {
        Kind self;

        explicit Subclass(const Kind& kind) : self(kind) {}
        bool update(void* game) override { return self.update(*static_cast<Game*>(game)); }
        bool lateUpdate([[maybe_unused]] void* game) override {
            if constexpr (requires { &Kind::lateUpdate; }) {
                return self.lateUpdate(*static_cast<Game*>(game));
            }
            return true;
        }
    };

    std::unique_ptr<GameObject> object_;
};

/// The objects of one class. A handle is the number of a slot, and free slots are used again.
template <template <class> class Slot, class Kind>
class List {
public:
    using Game = typename Kind::Game;

    std::uint32_t add(const Kind& object) {
        auto handle = static_cast<std::uint32_t>(slots_.size());
        if (free_.empty()) {
            slots_.emplace_back();
        } else {
            handle = free_.back();
            free_.pop_back();
        }
        slots_[handle].emplace(object);
        return handle;
    }

    void destroy(std::size_t handle) {
        slots_[handle].reset();
        free_.push_back(static_cast<std::uint32_t>(handle));
    }

    [[nodiscard]] std::size_t size() const { return slots_.size() - free_.size(); }
    [[nodiscard]] bool contains(std::uint32_t handle) const { return bool(slots_[handle]); }
    Kind& operator[](std::uint32_t handle) { return *slots_[handle]; }

    void update(Game& game) {
        keepIf([&](Slot<Kind>& slot) { return slot.update(game); });
    }

    void lateUpdate(Game& game) {
        keepIf([&](Slot<Kind>& slot) { return slot.lateUpdate(game); });
    }

    template <class F>
    void each(F f) {
        for (Slot<Kind>& slot : slots_) {
            if (slot) f(*slot);
        }
    }

    /// The sum of each object's `hash()`.
    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        each([&](const Kind& object) { sum += object.hash(); });
        return sum;
    }

private:
    template <class F>
    void keepIf(F livesOn) {
        for (Slot<Kind>& slot : slots_) {
            if (slot && !livesOn(slot)) destroy(&slot - slots_.data());
        }
    }

    std::vector<Slot<Kind>> slots_;
    std::vector<std::uint32_t> free_;
};

/// An object with a member for each type that the workload uses, and a flag for each that it has.
template <class... Types>
class Members {
public:
    using Game = std::uint64_t;  ///< a sum, for an update that reads something

    template <class T>
    T& get() {
        return std::get<T>(values_);
    }

    template <class T>
    void add(const T& value) {
        get<T>() = value;
        flags_ |= flagOf<T>();
    }

    template <class T>
    void remove() {
        flags_ &= ~flagOf<T>();
    }

    /// Calls `f` if the object has all these members.
    template <class... Ts, class F>
    void each(F f) {
        constexpr std::uint32_t wanted = (flagOf<Ts>() | ...);
        if ((flags_ & wanted) == wanted) f(get<Ts>()...);
    }

    bool update(Game& /*seen*/) { return true; }

private:
    template <class T>
    static constexpr std::uint32_t flagOf() {
        std::uint32_t flags = 0;
        ((flags = (flags << 1U) | (std::is_same_v<T, Types> ? 1U : 0U)), ...);
        return flags;
    }

    std::tuple<Types...> values_;
    std::uint32_t flags_ = 0;
};

/// Objects with Members, in imitation of a World, for the workloads that go through handles.
template <template <class> class Slot, class Kind>
class Scene : public Imitation<Scene<Slot, Kind>, std::uint32_t> {
public:
    std::uint32_t create() { return objects_.add({}); }
    void destroy(std::uint32_t handle) { objects_.destroy(handle); }
    [[nodiscard]] std::size_t entityCount() const { return objects_.size(); }

    template <class T>
    void add(std::uint32_t handle, const T& value = {}) {
        objects_[handle].add(value);
    }

    template <class T>
    void remove(std::uint32_t handle) {
        objects_[handle].template remove<T>();
    }

    template <class T>
    T* get(std::uint32_t handle) {
        return &objects_[handle].template get<std::remove_const_t<T>>();
    }

    /// For checksums. What is timed goes through `updateObjects`.
    template <class... Ts, class F>
    void each(F f) {
        objects_.each([&](Kind& object) { object.template each<Ts...>(f); });
    }

    std::uint64_t updateObjects() {
        std::uint64_t seen = 0;
        objects_.update(seen);
        return seen;
    }

private:
    List<Slot, Kind> objects_;
};

template <class... Others>
struct Mover : Members<Position, Velocity, Others...> {
    bool update(std::uint64_t& /*seen*/) {
        this->template each<Position, Velocity>(
            [](Position& position, const Velocity& velocity) { advance(position, velocity); });
        return true;
    }
};

/// A built-in workload whose step is a query, with each object's update in its place.
template <template <class> class Workload>
struct Updated {
    template <class World>
    struct On : Workload<World> {
        using Workload<World>::Workload;

        void step() { this->world().updateObjects(); }
    };
};

template <class Store>
Baseline<Store> column(std::string_view name) {
    return {name, ColumnKind::handWritten};
}

}  // namespace triptych::bench::objects
