// With more_pointers.cpp, a program that was written on archetype, and does not compile on dod.
#include <algorithm>

#include "pieces.hpp"

using namespace game;

int hurt(Entity entity);

struct Bid {
    int gold = 0;
    int gems = 0;
    bool operator<(const Bid& other) const { return gold < other.gold; }
};

int main(int count, char** /*words*/) {
    World world;
    populate(world);
    const Entity hero = world.entityAt(0);
    const Health* health = hero.get<Health>();  // planted: pointer
    show(hurt(hero));
    auto* position = hero.get<Position>();  // planted: auto-pointer
    show(position->x);
    show(lastScore(world));
    show(health->points);  // planted: whole-and-moved
    if (count > 1) {
        const Entity bidder = world.spawn(Bid{});
        const Bid& best = std::max(*bidder.get<Bid>(), *bidder.get<Bid>());
        show(best.gold);
    }
}
