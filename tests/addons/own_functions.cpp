// No function that a user wrote for saving is passed over, and no comparator is lost.
#include "own_functions.hpp"

#include "scene.hpp"

namespace arsenal {
namespace {

using namespace addons;

// What format 1 did save.
void checkBasics(const Arsenal& loaded) {
    CHECK((loaded.slot == Hand && loaded.weapon == Weapon::Bow && loaded.level.doubled == 6));
    CHECK((loaded.queue.size() == 3 && loaded.sorted.size() == 3));
    CHECK((loaded.trinket.weight == 3 && loaded.trinket.slot == Hand));
    CHECK((loaded.blade.weight == 4 && loaded.blade.weapon == Weapon::Bow));
    CHECK(std::get<int>(std::get<Bag>(loaded.bag.pockets.at(0)).pockets.at(0)) == 8);
}

TEST_CASE("minimal functions, cereal's choice among several, and comparators are all used") {
    World world;
    world.spawn(fullArsenal());
    const std::string json = Json::save<Arsenal>(world);
    CHECK(json.find("\"bow\"") != std::string::npos);
    for (const std::string& text : {json, contentsOf("format-2/arsenal.json")}) {
        Json::load<Arsenal>(world, text);
        const Arsenal& loaded = *world.entityAt(0).get<Arsenal>();
        checkBasics(loaded);
        CHECK(loaded.blade.damage == 99);
        CHECK((loaded.queue.top() == 1 && *loaded.sorted.begin() == 3));
    }
}

TEST_CASE("format 1 is read with the functions that wrote it, into a list that has grown") {
    World world;
    Binary::load<Score, Arsenal>(world, contentsOf("format-1/arsenal.bin"));
    checkBasics(*world.entityAt(0).get<Arsenal>());
    CHECK(world.entityAt(0).get<Arsenal>()->queue.top() == 3);  // a heap, for its new comparator
    Json::load<Arsenal>(world, contentsOf("format-1/arsenal.json"));
    checkBasics(*world.entityAt(0).get<Arsenal>());
    checkRefused(LoadError::Cause::OtherTypes, "saved with, <Arsenal>",
                 [&] { Binary::load<Score>(world, contentsOf("format-1/arsenal.bin")); });
}

}  // namespace
}  // namespace arsenal
