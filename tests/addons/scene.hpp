// A small World with one of everything, and ways to save it. The files in format-*/ hold this very
// scene, so add new types and values elsewhere.
#pragma once

#include <array>
#include <bitset>
#include <chrono>
#include <deque>
#include <forward_list>
#include <fstream>
#include <limits>
#include <map>
#include <optional>
#include <queue>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

#include <cereal/archives/binary.hpp>
// [parser]
#define RAPIDJSON_PARSE_DEFAULT_FLAGS kParseIterativeFlag         // Debian's cereal
#define CEREAL_RAPIDJSON_PARSE_DEFAULT_FLAGS kParseIterativeFlag  // cereal's own release
#include <cereal/archives/json.hpp>
// [/parser]

#include <triptych/archetype/world.hpp>
#include <triptych/serialize.hpp>

#include "../support/checks.hpp"

namespace addons {

using triptych::EntityId;
using triptych::LoadError;
using triptych::Relation;
using triptych::Resource;
using namespace triptych::components;

using World = triptych::archetype::World;  // where the backend does not matter

enum class Mood : std::int8_t { Grim = -1, Calm, Merry };

struct Numbers {
    bool flag = true;
    char letter = '\xE9';
    std::int16_t small = -300;
    Mood mood = Mood::Grim;
    std::uint32_t mask = 0xFFFFFFFF;
    std::int64_t large = std::numeric_limits<std::int64_t>::min();
    float tiny = std::numeric_limits<float>::denorm_min();
    double third = 1.0 / 3;
    bool operator==(const Numbers&) const = default;
};

struct Tree {
    int value = 0;
    std::vector<Tree> branches;
    bool operator==(const Tree&) const = default;
};

struct Containers {
    std::string text;
    int grid[2][2] = {};
    std::array<Vec2, 2> corners{};
    std::vector<bool> seen;
    std::deque<std::monostate> blanks;
    std::forward_list<std::uint8_t> chain;
    std::map<std::string, int> prices;
    std::unordered_multimap<int, std::string> loot;
    std::queue<int> turns;
    std::optional<float> target;
    std::variant<int, std::string> answer;
    std::tuple<int, Mood> couple;
    std::bitset<3> keys;
    std::chrono::milliseconds cooldown{0};
    Tree tree;
    bool operator==(const Containers&) const = default;
};

class Wallet {
public:
    Wallet() = default;
    explicit Wallet(int coins) : coins_(coins), notes_{5, 10} {}
    bool operator==(const Wallet&) const = default;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(cereal::make_nvp("coins", coins_), notes_);
    }

private:
    int coins_ = 0;
    std::vector<int> notes_;
};

template <class AnyWorld>
struct Follows {
    typename AnyWorld::Entity leader;
};

struct Score {
    int points = 0;
};
struct Hunts {};

inline Containers fullContainers() {
    Containers full;
    full.text = std::string("100%00 \"caf\xC3\xA9\"\n\0!", 17);
    full.grid[1][0] = 3;
    full.corners[1] = {0.1F, -2};
    full.seen = {true, false};
    full.blanks.resize(2);
    full.chain = {1, 2, 255};
    full.prices = {{"axe", 9}, {"bow", 12}};
    full.loot = {{2, "gem"}, {1, "key"}, {2, "coin"}};
    full.turns.push(4);
    full.target = std::numeric_limits<float>::infinity();
    full.answer = "yes";
    full.couple = {6, Mood::Merry};
    full.keys = 0b110;
    full.cooldown = std::chrono::seconds(2);
    full.tree = {1, {{2, {{3, {}}}}}};
    return full;
}

template <class AnyWorld>
void buildScene(AnyWorld& world) {
    const auto all = world.createMany(8, Position2D{1.5F, -0.25F});
    all[0].template add<Name>("knight");
    all[0].template add<Numbers>();
    all[1].template add<Containers>(fullContainers());
    all[1].template add<Enemy>();
    all[1].template add<Disabled>();
    all[2].template add<Wallet>(42);
    all[2].template add<Follows<AnyWorld>>(all[0]);
    world.setParent(all[2], all[0]);
    world.setParent(all[1], all[0]);
    triptych::relation<Hunts>(world).link(all[2], all[1]);
    triptych::relation<Hunts>(world).link(all[0], all[1]);
    world.template setResource<Score>(70);
    for (const std::size_t index : {5U, 3U, 4U}) {
        all[index].destroy();
        world.flushCommands();
    }
    world.presetVersion(4, triptych::lastVersion);
    world.create().destroy();
    world.flushCommands();
    all[6].destroy();
    all[7].template add<Destroy>();
}

// Compares with the values themselves, and so trusts nothing that `save` does. In format 1,
// versions started at 0.
template <class AnyWorld>
void checkScene(AnyWorld& world, std::uint32_t firstVersion) {
    const auto knight = world.entityAt(0);
    const auto wolf = world.entityAt(1);
    const auto squire = world.entityAt(2);
    REQUIRE(world.entityCount() == 5);
    CHECK(world.validate() == "");
    CHECK(knight.template get<Name>()->value == "knight");
    CHECK(Numbers(*knight.template get<Numbers>()) == Numbers{});
    CHECK(*wolf.template get<Containers>() == fullContainers());
    CHECK((wolf.template has<Enemy>() && wolf.template has<Disabled>()));
    CHECK(squire.template get<Position2D>()->y == -0.25F);
    CHECK(*squire.template get<Wallet>() == Wallet(42));
    CHECK(squire.template get<Follows<AnyWorld>>()->leader == knight);
    CHECK(world.children(knight) == std::vector{squire, wolf});
    CHECK(triptych::relation<Hunts>(world).sourcesOf(wolf) == std::vector{squire, knight});
    CHECK(world.template resource<Score>()->points == 70);
    CHECK(knight.version() == firstVersion);
    for (const std::uint32_t index : {3U, 5U}) {
        CHECK(world.create().entityId() == triptych::makeEntityId(index, firstVersion + 1));
    }
    CHECK(world.create().id() == 8);
    world.flushCommands();
    CHECK(world.entityCount() == 6);
}

template <class Output, class Input>
struct Encoding {
    template <class... Ts, class AnyWorld>
    static std::string save(const AnyWorld& world) {
        std::ostringstream stream;
        {
            Output archive(stream);  // which finishes as it dies
            triptych::save<Ts...>(world, archive);
        }
        return stream.str();
    }

    template <class... Ts, class AnyWorld>
    static void load(AnyWorld& world, const std::string& bytes) {
        std::istringstream stream(bytes);
        Input archive(stream);
        triptych::load<Ts...>(world, archive);
    }

    template <class AnyWorld>
    static std::string saveScene(const AnyWorld& world) {
        return save<Position2D, Name, Numbers, Containers, Enemy, Wallet, Follows<AnyWorld>,
                    Resource<Score>, Relation<Hunts>>(world);
    }

    template <class AnyWorld>
    static void loadScene(AnyWorld& world, const std::string& bytes) {
        load<Position2D, Name, Numbers, Containers, Enemy, Wallet, Follows<AnyWorld>,
             Resource<Score>, Relation<Hunts>>(world, bytes);
    }
};

using Binary = Encoding<cereal::BinaryOutputArchive, cereal::BinaryInputArchive>;
using Json = Encoding<cereal::JSONOutputArchive, cereal::JSONInputArchive>;

inline std::string contentsOf(const char* name) {
    std::ostringstream contents;
    contents << std::ifstream(std::string(SAVES_FOLDER "/") += name, std::ios::binary).rdbuf();
    return contents.str();
}

template <class AnyEncoding>
std::string savedScene() {
    World world;
    buildScene(world);
    return AnyEncoding::saveScene(world);
}

// Fails the test unless `action` throws a LoadError of that cause, whose message has the phrase.
inline void checkRefused(LoadError::Cause cause, std::string_view phrase, testing::Action action) {
    try {
        action();
        FAIL_CHECK("it loaded");
    } catch (const LoadError& error) {
        INFO(std::string(error.what()));
        CHECK(error.cause() == cause);
        CHECK(std::string_view(error.what()).find(phrase) != std::string_view::npos);
    }
}

}  // namespace addons
