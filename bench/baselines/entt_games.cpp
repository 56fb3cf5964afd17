// The games on the three EnTT columns. The group owns what the longest loops read together.
#include "baselines/entt_world.hpp"

#include <triptych/bench/builtin/games/boids.hpp>
#include <triptych/bench/builtin/games/mixed.hpp>
#include <triptych/bench/builtin/games/tower_defence.hpp>

namespace triptych::bench::stores {
namespace {

template <Form How>
bool addGames(std::string_view name) {
    using Arena = Entt<How, Together<Position, Velocity>, mixed::Attributes, mixed::Health,
                       mixed::Burning, mixed::Hasted>;
    peer<Arena>(name).template add<mixed::Mixed>();

    using namespace boids;
    using Flock =
        Entt<How, Together<Position, Velocity, Steering, Temperament>, Plumage, Startled, Hawk>;
    peer<Flock>(name).template add<Boids>();

    using namespace tower_defence;
    using Lanes = Entt<How, Together<Position, Creep, tower_defence::Health>, Chilled, Tower, Shot,
                       tower_defence::Sprite>;
    peer<Lanes>(name).template add<TowerDefence>();
    return true;
}

[[maybe_unused]] const bool registered = addGames<Form::view>("entt-view") &&
                                         addGames<Form::group>("entt-group") &&
                                         addGames<Form::best>("entt-best");

}  // namespace
}  // namespace triptych::bench::stores
