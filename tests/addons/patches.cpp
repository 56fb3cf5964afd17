// Saves from before a patch. Each namespace holds one release of a game's types.
#include "scene.hpp"

namespace patches {

struct Life;
struct Mana;
template <class Kind>
struct Meter {
    int now = 0;
};
struct Idle {};
struct Fleeing {};

namespace v1 {
struct Shot {
    float reload, range;
};
struct Gun {
    std::map<int, std::vector<Shot>> shots;
    std::variant<Idle, Fleeing> state;
    int ammo;
    bool jammed : 1;
};
struct Cursed {};
struct Aim {
    float x, y;
};
struct Stats {
    int hp = 0, mana = 0;
    template <class Archive>
    void serialize(Archive& archive) {
        archive(CEREAL_NVP(hp), CEREAL_NVP(mana));
    }
};
}  // namespace v1

// All that needs no hint.
namespace v2 {
struct Shot {
    int pellets = 9;
    float range = 0, reload = 0;
};
struct Gun {
    int rounds;  // in another place, so not the old `ammo`
    std::variant<int, Fleeing, Idle> state;
    std::unordered_map<int, std::deque<Shot>> shots;
    int ammo;
    bool jammed : 1;
};
struct Cursed {
    int turns = 3;
};
struct Target {
    float across, down;
};
struct Stats {
    int hp = 0, mana = 0;
    template <class Archive>
    void serialize(Archive& archive) {
        archive(CEREAL_NVP(mana), cereal::make_nvp("health", hp));
    }
};
}  // namespace v2

// All that is refused without one.
namespace v3 {
struct Aim {
    double x = 7;
    float y = 0;
};
struct Stats {
    int hp = 0, mana = 0, luck = 0;
    template <class Archive>
    void serialize(Archive& archive) {
        archive(hp, mana, luck);
    }
};
}  // namespace v3
namespace v4 {
struct Aim {
    float speed = 0, across = 0, y = 0;
};
struct Stats {
    int mana = 0;
    template <class Archive>
    void serialize(Archive& archive) {
        archive(CEREAL_NVP(mana));
    }
};
}  // namespace v4

// An aggregate that has been given a function, and a type that has lost one.
namespace v5 {
struct Aim {
    float x = 0, y = 0, z = 5;
    template <class Archive>
    void serialize(Archive& archive, std::uint32_t version) {
        archive(y, x);
        if (version >= 1) archive(z);
    }
};
struct Stats {
    int luck = 1, mana = 0, hp = 0;
};
}  // namespace v5

// Names that show a reordering for what it is.
struct Sword {
    int power;
};
struct Bow {
    int power;
};
struct Hands {
    Sword l;
    Bow r;
};
struct SwappedHands {
    Bow right;
    Sword left;
};
struct Speed {
    float dx, dy;
};
struct Velocity {
    float dx, dy;
};

struct Heading {
    float x, y;
};
struct Bearing {
    float x, y;
};

}  // namespace patches

template <>
inline constexpr std::uint32_t triptych::savedVersion<patches::v5::Aim> = 1;
template <>
inline constexpr std::string_view triptych::savedName<patches::Bearing> = "Aim";

namespace patches {
namespace {

using namespace addons;
using triptych::Dropped;
using triptych::Renamed;

constexpr auto otherTypes = LoadError::Cause::OtherTypes;

template <class T>
T valueIn(World& world) {
    REQUIRE(world.entityAt(0).has<T>());
    return *world.entityAt(0).get<T>();
}

std::string savedAimAndStats() {
    World world;
    world.spawn(v1::Aim{1, 2}, v1::Stats{10, 20});
    return Binary::save<v1::Aim, v1::Stats>(world);
}

TEST_CASE("types and members are matched by name, at any depth") {
    World world;
    world.spawn(v1::Gun{{{4, {{1, 50}}}}, Fleeing{}, 30, true}, v1::Cursed{}, v1::Aim{1, 2},
                v1::Stats{10, 20}, Meter<Life>{100}, Meter<Mana>{5});
    const std::string json =
        Json::save<v1::Gun, Meter<Life>, Meter<Mana>, v1::Cursed, v1::Aim, v1::Stats>(world);
    CHECK(json.find(R"("reload": "1")") != std::string::npos);

    world.setResource<Score>(1);
    Json::load<Resource<Score>, Meter<Mana>, v2::Cursed, Meter<Life>, v2::Gun, v2::Target,
               v2::Stats>(world, json);
    const auto gun = valueIn<v2::Gun>(world);
    const v2::Shot shot = gun.shots.at(4).at(0);
    CHECK((shot.reload == 1 && shot.range == 50 && shot.pellets == 9));
    CHECK((gun.ammo == 30 && gun.rounds == 0 && gun.jammed));
    CHECK(std::holds_alternative<Fleeing>(gun.state));
    CHECK((valueIn<Meter<Life>>(world).now == 100 && valueIn<Meter<Mana>>(world).now == 5));
    CHECK(valueIn<v2::Cursed>(world).turns == 3);
    CHECK(valueIn<v2::Target>(world).down == 2);
    CHECK((valueIn<v2::Stats>(world).hp == 10 && valueIn<v2::Stats>(world).mana == 20));
    CHECK(world.resource<Score>()->points == 1);
}

TEST_CASE("a type that is gone, moved or ambiguous is refused, with the line that settles it") {
    const std::string bytes = savedAimAndStats();
    World world;
    checkRefused(otherTypes, R"(add Dropped<"Aim">)",
                 [&] { Binary::load<v1::Stats>(world, bytes); });
    checkRefused(otherTypes, R"(add Renamed<"Aim", "Heading">)",
                 [&] { Binary::load<v1::Stats, Heading>(world, bytes); });
    checkRefused(otherTypes, "Aim",
                 [&] { Binary::load<Heading, Position2D, v1::Stats>(world, bytes); });
    checkRefused(otherTypes, "Aim",
                 [&] { Binary::load<Resource<v1::Aim>, v1::Stats>(world, bytes); });

    Binary::load<v1::Stats, Heading, Renamed<"Aim", "Heading">>(world, bytes);
    CHECK(valueIn<Heading>(world).y == 2);
    Binary::load<Heading, v1::Stats, Dropped<"Aim">>(world, bytes);
    CHECK_FALSE(world.entityAt(0).has<Heading>());
    Binary::load<Heading, triptych::Skipped<v1::Aim>, v1::Stats>(world, bytes);
    CHECK(world.componentsOf(world.entityAt(0)).size() == 1);
}

TEST_CASE("renaming and reordering at once crosses nothing, where other names show it") {
    World world;
    world.spawn(Hands{{1}, {2}}, v1::Aim{}, Speed{});
    const std::string bytes = Binary::save<Hands, v1::Aim, Speed>(world);
    Binary::load<SwappedHands, v1::Aim, Speed, Renamed<"Hands", "SwappedHands">>(world, bytes);
    CHECK(valueIn<SwappedHands>(world).left.power == 1);
    checkRefused(otherTypes, R"(Renamed<"Aim", "Heading">)",
                 [&] { Binary::load<Hands, Velocity, Heading>(world, bytes); });
}

TEST_CASE("a Dropped spares a namesake that is still listed, in whatever namespace") {
    World world;
    world.spawn(v1::Aim{1, 2});
    world.setResource<v1::Aim>();
    Binary::load<v5::Aim, Dropped<"Aim">>(world, Binary::save<v1::Aim, Resource<v1::Aim>>(world));
    CHECK(valueIn<v5::Aim>(world).y == 2);
}

TEST_CASE("a savedName finds the old type, even if another has taken its name") {
    World world;
    Binary::load<v1::Aim, v1::Stats, Bearing>(world, savedAimAndStats());
    CHECK((valueIn<Bearing>(world).y == 2 && !world.entityAt(0).has<v1::Aim>()));
    world.entityAt(0).add<v1::Aim>(3, 4);
    Binary::load<v1::Aim, v1::Stats, Bearing>(world,
                                              Binary::save<v1::Aim, v1::Stats, Bearing>(world));
    CHECK((valueIn<Bearing>(world).y == 2 && valueIn<v1::Aim>(world).y == 4));
}

TEST_CASE("a member of another type, or with two possible new names, is refused") {
    const std::string bytes = savedAimAndStats();
    World world;
    checkRefused(otherTypes, "Aim.x is f32 in the save, and f64 now",
                 [&] { Binary::load<v3::Aim, v1::Stats>(world, bytes); });
    checkRefused(otherTypes, R"(Dropped<"Aim.x">)",
                 [&] { Binary::load<v4::Aim, v1::Stats>(world, bytes); });

    Binary::load<v4::Aim, v1::Stats, Renamed<"Aim.x", "across">>(world, bytes);
    CHECK((valueIn<v4::Aim>(world).across == 1 && valueIn<v4::Aim>(world).speed == 0));

    // The hint stays in the list, and must not drop what is saved from now on.
    Binary::load<v3::Aim, v1::Stats, Dropped<"Aim.x">>(world, bytes);
    CHECK((valueIn<v3::Aim>(world).x == 7 && valueIn<v3::Aim>(world).y == 2));
    world.entityAt(0).get<v3::Aim>()->x = 8;
    Binary::load<v3::Aim, v1::Stats, Dropped<"Aim.x">>(world,
                                                       Binary::save<v3::Aim, v1::Stats>(world));
    CHECK(valueIn<v3::Aim>(world).x == 8);
}

TEST_CASE("an own function that reads more or less than was saved is refused by its type's name") {
    const std::string bytes = savedAimAndStats();
    World world;
    checkRefused(otherTypes, "Stats reads more",
                 [&] { Binary::load<v1::Aim, v3::Stats>(world, bytes); });
    checkRefused(otherTypes, "Stats.hp", [&] { Binary::load<v1::Aim, v4::Stats>(world, bytes); });
    Binary::load<v1::Aim, v4::Stats, Dropped<"Stats.hp">>(world, bytes);
    CHECK(valueIn<v4::Stats>(world).mana == 20);
}

TEST_CASE("a type may gain or lose its own function, and its members are not crossed") {
    World world;
    Binary::load<v5::Aim, v5::Stats>(world, savedAimAndStats());
    const auto aim = valueIn<v5::Aim>(world);
    const auto stats = valueIn<v5::Stats>(world);
    CHECK((aim.x == 1 && aim.y == 2 && aim.z == 5));
    CHECK((stats.hp == 10 && stats.mana == 20 && stats.luck == 1));
}

namespace saving = triptych::detail::saving;

// As GCC, Clang and MSVC print them.
static_assert(saving::memberNameIn("auto f() [with auto P = A<int>{(& u<G>.U<G>::value.G::hp)}]") ==
              "hp");
static_assert(saving::memberNameIn("auto f() [P = A<int>{&u.value.hp}]") == "hp");
static_assert(saving::memberNameIn("auto __cdecl f<struct A<int>{int*:&u->value->hp}>(void)") ==
              "hp");

}  // namespace
}  // namespace patches
