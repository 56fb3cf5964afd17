// The arrays column: the same work with no ECS at all, wherever that makes sense. Both layouts run,
// and the table shows the faster.
#include "baselines/array_layouts.hpp"
#include "baselines/baseline.hpp"

#include <triptych/bench/builtin/simulation_rules.hpp>

namespace triptych::bench::arrays {
namespace {

template <template <class> class Layout>
struct Arrays {
    Layout<Position> positions;
    Layout<Velocity> velocities;
    Layout<Position> untaggedPositions;
    Layout<Velocity> untaggedVelocities;
    Layout<Position3d> positions3d;
    Layout<Velocity3d> velocities3d;
    Layout<Wide> wides;
    Layout<Body> bodies;
};

template <class Rows>
std::uint64_t hashRows(const Rows& rows) {
    std::uint64_t sum = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) sum += hashFloats(rows[row]);
    return sum;
}

template <class Positions, class Velocities>
std::uint64_t hashMovers(const Positions& positions, const Velocities& velocities) {
    std::uint64_t sum = 0;
    for (std::size_t row = 0; row < positions.size(); ++row) {
        sum += hashMover(positions[row], velocities[row]);
    }
    return sum;
}

std::vector<std::uint32_t> shuffledRows(std::size_t count, Random& random) {
    std::vector<std::uint32_t> rows(count);
    std::iota(rows.begin(), rows.end(), 0U);
    shuffle(rows, random);
    return rows;
}

template <class Store>
struct Create {
    Store& store;
    std::size_t count;

    Create(Store& arrays, const Params& params) : store(arrays), count(params.entities) {}

    void step() {
        for (std::size_t i = 0; i < count; ++i) {
            store.positions.push(positionOf(i));
            store.velocities.push(velocityOf(i));
        }
    }

    [[nodiscard]] std::uint64_t checksum() const {
        return hashMovers(store.positions, store.velocities);
    }
};

template <class Store>
struct CreateBulk : Create<Store> {
    using Create<Store>::Create;

    void step() {
        this->store.positions.fill(this->count, positionOf(1));
        this->store.velocities.fill(this->count, velocityOf(1));
    }
};

template <class Store>
struct Iterate : Create<Store> {
    Iterate(Store& arrays, const Params& params) : Create<Store>(arrays, params) {
        arrays.positions.reserve(params.entities);
        arrays.velocities.reserve(params.entities);
        Create<Store>::step();
    }

    void step() { advanceAll(this->store.positions, this->store.velocities); }

    template <class F>
    void each(F f) {
        eachMover(this->store.positions, this->store.velocities, f);
    }
};

/// Those that have the tag are in arrays of their own.
template <class Store>
struct TagQuery {
    Store& store;

    TagQuery(Store& arrays, const Params& params) : store(arrays) {
        store.positions.reserve(params.entities / 2);
        store.velocities.reserve(params.entities / 2);
        for (std::size_t i = 0; i < params.entities; ++i) {
            (i % 2 != 0 ? store.positions : store.untaggedPositions).push(positionOf(i));
            (i % 2 != 0 ? store.velocities : store.untaggedVelocities).push(velocityOf(i));
        }
    }

    void step() { advanceAll(store.positions, store.velocities); }

    [[nodiscard]] std::uint64_t checksum() const {
        return hashMovers(store.positions, store.velocities) +
               hashMovers(store.untaggedPositions, store.untaggedVelocities);
    }
};

template <class Store>
struct IterateCapture : Iterate<Store> {
    float seconds;

    IterateCapture(Store& arrays, const Params& params)
        : Iterate<Store>(arrays, params), seconds(runTimeStep(params)) {}

    void step() {
        this->each([step = seconds](std::size_t, Position& position, const Velocity& velocity) {
            advance(position, velocity, step);
        });
    }
};

template <class Store>
struct IterateBranch : Iterate<Store> {
    using Iterate<Store>::Iterate;

    void step() {
        this->each([](std::size_t, Position& position, const Velocity& velocity) {
            advanceIfEastward(position, velocity);
        });
    }
};

template <class Store>
struct IterateEntity : Iterate<Store> {
    std::vector<std::uint64_t> ids;

    IterateEntity(Store& arrays, const Params& params)
        : Iterate<Store>(arrays, params), ids(params.entities) {
        std::iota(ids.begin(), ids.end(), 0U);
    }

    void step() {
        this->each([id = ids.data(), anchor = ids.front()](std::size_t row, Position& position,
                                                           const Velocity& velocity) {
            if (id[row] != anchor) advance(position, velocity);
        });
    }
};

template <class Store>
struct RandomGet : Iterate<Store> {
    std::vector<std::uint32_t> rows;
    std::uint64_t total = 0;

    RandomGet(Store& arrays, const Params& params) : Iterate<Store>(arrays, params) {
        Random random(params.seed);
        rows = shuffledRows(params.entities, random);
    }

    void step() {
        std::uint64_t sum = 0;
        for (const std::uint32_t row : rows) sum += bitsOf(this->store.positions[row]);
        total += sum;
    }

    [[nodiscard]] std::uint64_t checksum() const { return total; }
};

/// The components' bytes, copied out and copied back, with no allocation.
template <class Store>
struct Rollback : Iterate<Store> {
    using State = std::pair<decltype(Store::positions), decltype(Store::velocities)>;
    State saved;
    State spare;

    Rollback(Store& arrays, const Params& params)
        : Iterate<Store>(arrays, params),
          saved(arrays.positions, arrays.velocities),
          spare(saved) {}

    void betweenSteps() { Iterate<Store>::step(); }

    void step() {
        spare.first = this->store.positions;
        spare.second = this->store.velocities;
        this->store.positions = saved.first;
        this->store.velocities = saved.second;
        std::swap(saved, spare);
    }
};

template <class Store>
struct Iterate3d {
    Store& store;

    Iterate3d(Store& arrays, const Params& params) : store(arrays) {
        store.positions3d.reserve(params.entities);
        store.velocities3d.reserve(params.entities);
        Random random(params.seed);
        for (std::size_t i = 0; i < params.entities; ++i) {
            store.positions3d.push(randomFloats<Position3d>(random));
            store.velocities3d.push(randomFloats<Velocity3d>(random));
        }
    }

    void step() { advanceAll(store.positions3d, store.velocities3d); }
    [[nodiscard]] std::uint64_t checksum() const { return hashRows(store.positions3d); }
};

template <class Store>
struct OneField {
    Store& store;

    OneField(Store& arrays, const Params& params) : store(arrays) {
        store.wides.reserve(params.entities);
        Random random(params.seed);
        for (std::size_t i = 0; i < params.entities; ++i) {
            store.wides.push(randomFloats<Wide>(random));
        }
    }

    void step() {
        eachBumpedField(store.wides, [](std::size_t, float& value) { value += 1; });
    }

    [[nodiscard]] std::uint64_t checksum() const { return hashRows(store.wides); }
};

/// A sum does not depend on the order, so this need not shuffle as the workload does.
template <class Store>
struct WideGet : OneField<Store> {
    std::vector<std::uint32_t> rows;
    std::uint64_t total = 0;

    WideGet(Store& arrays, const Params& params) : OneField<Store>(arrays, params) {
        Random random(params.seed);
        rows = shuffledRows(params.entities, random);
    }

    void step() {
        std::uint64_t sum = 0;
        for (const std::uint32_t row : rows) sum += bitsOf(this->store.wides[row]);
        total += sum;
    }

    [[nodiscard]] std::uint64_t checksum() const { return total; }
};

template <class Store>
struct OneFieldOpaque : OneField<Store> {
    std::vector<std::size_t> doomed;

    using OneField<Store>::OneField;

    void step() {
        eachBumpedField(this->store.wides, [&](std::size_t row, float& value) {
            value += 1;
            if (isSpent(value)) doom(row);
        });
    }

    [[gnu::noinline]] void doom(std::size_t row) { doomed.push_back(row); }
};

template <class Store>
struct NBody {
    Store& store;

    NBody(Store& arrays, const Params& params) : store(arrays) {
        store.bodies.reserve(params.entities);
        Random random(params.seed);
        for (std::size_t i = 0; i < params.entities; ++i) store.bodies.push(randomBody(random));
    }

    void step() {
        auto& bodies = store.bodies;
        const std::size_t count = bodies.size();
        for (std::size_t row = 0; row < count; ++row) {
            Body body = bodies[row];
            Pull pull(body);
            for (std::size_t other = 0; other < count; ++other) pull.add(bodies[other]);
            pull.accelerate(body);
            bodies.set(row, body);
        }
        for (std::size_t row = 0; row < count; ++row) {
            Body body = bodies[row];
            Pull::drift(body);
            bodies.set(row, body);
        }
    }

    [[nodiscard]] std::uint64_t checksum() const { return hashRows(store.bodies); }
};

template <template <class> class Layout>
bool addLayout(const char* form) {
    const Baseline<Arrays<Layout>> column{"arrays", ColumnKind::limit, form};
    column.template add<Create>("create");
    column.template add<CreateBulk>("create_bulk");
    // Plain arrays neither fragment nor age, and hold only what matches.
    for (const char* name : {"iterate", "fragmented", "aged", "aged_optimized", "sparse_match"}) {
        column.template add<Iterate>(name);
    }
    column.template add<IterateCapture>("iterate_capture");
    column.template add<IterateBranch>("iterate_branch");
    column.template add<IterateBranch>("iterate_branch_unaliased");
    column.template add<IterateEntity>("iterate_entity");
    column.template add<IterateEntity>("iterate_entity_unaliased");
    column.template add<TagQuery>("tag_query");
    column.template add<RandomGet>("random_get");
    column.template add<WideGet>("wide_get");
    column.template add<Iterate3d>("iterate3d");
    column.template add<Iterate3d>("iterate3d_unaliased");
    column.template add<OneField>("one_field");
    column.template add<OneFieldOpaque>("one_field_opaque");
    column.template add<OneFieldOpaque>("one_field_opaque_unaliased");
    column.template add<NBody>("nbody");
    column.template add<Rollback>("rollback");
    return true;
}

[[maybe_unused]] const bool registered =
    addLayout<PerStruct>("vector per struct") && addLayout<PerField>("vector per field");

}  // namespace
}  // namespace triptych::bench::arrays
