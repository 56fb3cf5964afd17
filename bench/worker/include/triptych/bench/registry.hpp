// The list of everything that this program can run, filled before main() starts.
//
// It hides the types of the World and the workload behind Instance, so the worker and the x-ray are
// ordinary code. Nothing here measures or includes a backend.
#pragma once

#include <triptych/bench/basics.hpp>
#include <triptych/bench/fast_paths.hpp>
#include <triptych/core/compiler.hpp>
#include <triptych/core/component/layout.hpp>
#include <triptych/core/world/options.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::bench {

/// How dod stores one component type.
struct ComponentLayout {
    std::string name;
    bool split = false;
};

/// A type that hybrid keeps elsewhere than whole in its tables.
struct ChosenLayout {
    std::string name;
    Layout layout = Layout::table;
};

/// A World with one workload set up in it.
class Instance {
public:
    Instance() = default;
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    virtual ~Instance() = default;

    /// To be called before each step, and not timed.
    virtual void betweenSteps() = 0;
    virtual void step() = 0;
    virtual std::uint64_t checksum() = 0;
    /// Frees what the workload itself holds, such as lists of handles, and leaves the World.
    virtual void dropWorkload() = 0;

    // These do nothing for a column that is not a Triptych World.
    virtual void shrinkToFit() = 0;
    virtual std::size_t heldBytes() = 0;
    virtual std::vector<ComponentLayout> componentLayouts() = 0;
    virtual std::vector<ChosenLayout> chosenLayouts() = 0;
    /// True if the workload never changed the World it was given, so that its time is not that
    /// World's.
    virtual bool ignoredWorld() = 0;
};

/// The half of an Instance that knows the World's type: cast to it to look inside.
template <class World>
class InstanceOn : public Instance {
public:
    explicit InstanceOn(const Params& params, WorldOptions options = {})
        : world_(makeWorld(params, options)) {}

    World& world() { return world_; }

    void shrinkToFit() override {
        if constexpr (isTriptych) world_.shrinkToFit();
    }

    std::size_t heldBytes() override {
        if constexpr (isTriptych) return world_.memoryUsage().held;
        return 0;
    }

    std::vector<ComponentLayout> componentLayouts() override {
        std::vector<ComponentLayout> layouts;
        const auto note = [&](std::string_view name, bool split) {
            layouts.push_back({std::string(name), split});
        };
        if constexpr (requires { world_.storage().forEachManager(note); }) {
            world_.storage().forEachManager(note);
        }
        return layouts;
    }

    std::vector<ChosenLayout> chosenLayouts() override {
        std::vector<ChosenLayout> layouts;
        const auto note = [&](std::string_view name, Layout layout) {
            layouts.push_back({std::string(name), layout});
        };
        if constexpr (requires { world_.storage().forEachLayout(note); }) {
            world_.storage().forEachLayout(note);
        }
        return layouts;
    }

    bool ignoredWorld() override {
        if constexpr (isTriptych) return world_.revision() == 1 && world_.entityCount() == 0;
        return false;
    }

private:
    static constexpr bool isTriptych = requires { typename World::System; };

    static World makeWorld(const Params& params, WorldOptions options) {
        if constexpr (isTriptych) {
            options.threads = static_cast<unsigned>(params.threads);
            return World(options);
        } else {
            return World();
        }
    }

    World world_;
};

template <class Workload>
concept HasUntimedPart = requires(Workload& workload) { workload.betweenSteps(); };

template <class Workload, class World>
class InstanceOf final : public InstanceOn<World> {
public:
    explicit InstanceOf(const Params& params, WorldOptions options = {})
        : InstanceOn<World>(params, options),
          workload_(std::make_unique<Workload>(this->world(), params)) {}

    static std::unique_ptr<Instance> setUp(const Params& params) {
        return std::make_unique<InstanceOf>(params);
    }

    void betweenSteps() override {
        if constexpr (HasUntimedPart<Workload>) workload_->betweenSteps();
    }
    void step() override { workload_->step(); }
    std::uint64_t checksum() override { return workload_->checksum(); }
    void dropWorkload() override { workload_.reset(); }

private:
    std::unique_ptr<Workload> workload_;
};

enum class ColumnKind : std::uint8_t { backend, peer, handWritten, limit };

/// One workload on one column.
struct Variant {
    WorkloadInfo info;  ///< only the name is set, unless the kind is `backend`
    std::string_view backend;
    ColumnKind kind = ColumnKind::backend;
    std::string_view form;  ///< tells apart the versions of a column that has several
    std::unique_ptr<Instance> (*setUp)(const Params&) = nullptr;
    std::vector<std::string_view> (*fastPaths)() = nullptr;  ///< if the kind is `backend`
};

inline std::vector<Variant>& variants() {
    static std::vector<Variant> all;
    return all;
}

template <template <class> class Workload, class World>
TRIPTYCH_COLD Variant& registerWorkload(std::string_view backend) {
    static_assert(!HasUntimedPart<Workload<World>> || Workload<World>::info.pace != Pace::steady,
                  "betweenSteps() needs .pace = Pace::frames: steady steps are timed in batches.");
    return variants().emplace_back(Variant{Workload<World>::info, backend, ColumnKind::backend, "",
                                           &InstanceOf<Workload<World>, World>::setUp,
                                           &fastPathsOf<typename StorageOf<World>::Type>});
}

/// The built-in workloads that put a price on a feature.
inline constexpr const char* featureGroup = "features";

/// The parameters that a workload really runs with, when `asked` for.
inline Params paramsFor(const WorkloadInfo& info, Params asked) {
    if (info.size != nullptr) asked.entities = info.size(asked.entities);
    return asked;
}

}  // namespace triptych::bench
