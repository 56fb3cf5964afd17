// The columns `objects` and `virtual`, on `iterate3d` and the published workloads.
#include "baselines/objects.hpp"

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/fields.hpp>
#include <triptych/bench/builtin/iteration.hpp>
#include <triptych/bench/builtin/simulation_rules.hpp>

namespace triptych::bench::objects {
namespace {

using Laden = Mover<Boost, Ballast<0>, Ballast<1>, Ballast<2>, Ballast<3>, Ballast<4>, Ballast<5>,
                    Ballast<6>, Ballast<7>, Ballast<8>, Ballast<9>>;

struct Mover3d : Members<Position3d, Velocity3d> {
    bool update(Game& /*seen*/) {
        advance(get<Position3d>(), get<Velocity3d>());
        return true;
    }
};

struct Organism {
    using Game = Board;
    Cell cell;
    bool alive;

    bool update(Board& board) const {
        board.post(cell, alive);
        return true;
    }

    bool lateUpdate(Board& board) {
        alive = board.livesNext(cell);
        return true;
    }

    [[nodiscard]] std::uint64_t hash() const { return alive ? hashOf(cell.x, cell.y) : 0; }
};

template <class Organisms>
struct Colony {
    Organisms& organisms;
    Board board;

    Colony(Organisms& list, const Params& params) : organisms(list), board(params) {
        board.populate([&](Cell cell, bool alive) { organisms.add({cell, alive}); });
    }

    void step() {
        organisms.update(board);
        organisms.lateUpdate(board);
    }

    std::uint64_t checksum() { return organisms.checksum(); }
};

template <template <class> class Slot>
struct Galaxy {
    struct Star {
        using Game = Galaxy;
        Body body;

        bool update(Galaxy& galaxy) {
            Pull pull(body);
            galaxy.stars.each([&](const Star& other) { pull.add(other.body); });
            pull.accelerate(body);
            return true;
        }

        bool lateUpdate(Galaxy& /*galaxy*/) {
            Pull::drift(body);
            return true;
        }

        [[nodiscard]] std::uint64_t hash() const { return hashFloats(body); }
    };

    List<Slot, Star> stars;
};

template <class Stars>
struct Gravity {
    Stars& galaxy;

    Gravity(Stars& given, const Params& params) : galaxy(given) {
        Random random(params.seed);
        for (std::size_t i = 0; i < params.entities; ++i) galaxy.stars.add({randomBody(random)});
    }

    void step() {
        galaxy.stars.update(galaxy);
        galaxy.stars.lateUpdate(galaxy);
    }

    std::uint64_t checksum() { return galaxy.stars.checksum(); }
};

template <template <class> class Slot>
bool addOthers(std::string_view name) {
    column<Scene<Slot, Mover3d>>(name).template add<Updated<Iterate3d>::On>();
    column<Scene<Slot, Mover<>>>(name).template add<Updated<SparseMatch>::On>();
    column<Scene<Slot, Laden>>(name).template add<AddRemoveWide>();
    column<List<Slot, Organism>>(name).template add<Colony>("life");
    column<Galaxy<Slot>>(name).template add<Gravity>("nbody");
    return true;
}

[[maybe_unused]] const bool registered =
    addOthers<InPlace>("objects") && addOthers<OnHeap>("virtual");

}  // namespace
}  // namespace triptych::bench::objects
