// Workloads that go wrong in the ways that a user's might. test_user_files.py compiles this.

#include <triptych/bench/workload.hpp>

#include <unistd.h>

#include <cstdio>
#include <string>

// The test supplies these, through -I and $CXXFLAGS.
#ifdef FROM_FLAGS
#include <mine.hpp>
constexpr const char* fromOutside = FROM_HEADER ", " FROM_FLAGS;
#else
constexpr const char* fromOutside = "";
#endif

using triptych::bench::Params;
using triptych::bench::WorkloadInfo;

struct Mark {};
struct Spark {
    float height, speed;
};
TRIPTYCH_LAYOUT(Spark, fields)
struct Label {
    std::string text;
};

template <class World>
struct Quiet {
    static constexpr WorkloadInfo info{.name = "quiet", .pace = triptych::bench::Pace::frames};
    World& world;

    Quiet(World& given, const Params& /*params*/) : world(given) {}
    void step() { world.create(); }
    std::uint64_t checksum() { return world.entityCount(); }
};
TRIPTYCH_WORKLOAD(Quiet);

/// The one that does nothing wrong.
template <class World>
struct Sparks : Quiet<World> {
    static constexpr WorkloadInfo info{.name = "sparks",
                                       .description = fromOutside,
                                       .pace = triptych::bench::Pace::frames,
                                       .work = triptych::bench::Work::frames};

    Sparks(World& given, const Params& params) : Quiet<World>(given, params) {
        given.spawn(Spark{9, 1}, Label{"a spark"});
        given.registerSystem("Fall", 0, [](World& same) {
            same.query([](Spark& spark) { spark.height -= spark.speed; });
        });
    }

    void step() { this->world.update(1); }
};
TRIPTYCH_WORKLOAD(Sparks);

template <class World>
struct Apart : Quiet<World> {
    static constexpr WorkloadInfo info{.name = "apart"};
    using Quiet<World>::Quiet;
    World own;

    void step() { own.create(); }
};
TRIPTYCH_WORKLOAD(Apart);

/// From the third step on, its checksum is the order in which a query visits three entities.
template <class World>
struct Ordered : Quiet<World> {
    static constexpr WorkloadInfo info{.name = "ordered"};

    Ordered(World& given, const Params& params) : Quiet<World>(given, params) {
        given.create().template add<Mark>();
        given.create();
        given.create().template add<Mark>();
    }

    int steps = 0;
    void step() { ++steps; }

    std::uint64_t checksum() {
        if (steps < 3) return 0;
        std::uint64_t order = 0;
        this->world.query([&](typename World::Entity each) { order = (order * 3) + each.id(); });
        return order;
    }
};
TRIPTYCH_WORKLOAD(Ordered);

template <class World>
struct Misusing : Quiet<World> {
    static constexpr WorkloadInfo info{.name = "misuse"};
    using Quiet<World>::Quiet;

    void step() { this->world.template add<Mark>(triptych::nullEntity); }
};
TRIPTYCH_WORKLOAD(Misusing);

template <class World>
struct Chatty : Quiet<World> {
    static constexpr WorkloadInfo info{.name = "=1+1 \"<b>\" $x$"};
    using Quiet<World>::Quiet;

    std::uint64_t checksum() { return std::puts("a line left in for debugging"); }
};
TRIPTYCH_WORKLOAD(Chatty);

template <class World>
struct Stuck : Quiet<World> {
    static constexpr WorkloadInfo info{.name = "stuck"};
    using Quiet<World>::Quiet;

    void step() {
        std::fputs("stuck now\n", stderr);
        pause();
    }
};
TRIPTYCH_WORKLOAD(Stuck);
