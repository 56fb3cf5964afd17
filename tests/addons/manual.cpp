// The examples of docs/saving.md and docs/watches.md.
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include <triptych/watch.hpp>

#include "scene.hpp"

// [glm]
namespace glm {
template <class Archive, length_t N, class T, qualifier Q>
void serialize(Archive& archive, vec<N, T, Q>& v) {
    constexpr const char* names[] = {"x", "y", "z", "w"};
    for (length_t n = 0; n != N; ++n) archive(cereal::make_nvp(names[n], v[n]));
}
template <class Archive, length_t Columns, length_t Rows, class T, qualifier Q>
void serialize(Archive& archive, mat<Columns, Rows, T, Q>& m) {
    for (length_t n = 0; n != Columns; ++n) archive(m[n]);
}
template <class Archive, class T, qualifier Q>
void serialize(Archive& archive, qua<T, Q>& q) {
    archive(CEREAL_NVP(q.w), CEREAL_NVP(q.x), CEREAL_NVP(q.y), CEREAL_NVP(q.z));
}
}  // namespace glm

struct Pose {  // and now a plain aggregate of them needs nothing more
    glm::vec3 position;
    glm::quat rotation;
    glm::mat4 matrix;
};
// [/glm]

namespace manual {

// [versioned]
struct Armour {
    int plates = 0;
    float rust = 0;  // was `int rust`, in percent

    template <class Archive>
    void serialize(Archive& archive, std::uint32_t version) {
        archive(CEREAL_NVP(plates));
        if (version >= 1) return void(archive(CEREAL_NVP(rust)));
        int percent = 0;
        archive(cereal::make_nvp("rust", percent));
        rust = static_cast<float>(percent) / 100;
    }
};
// [/versioned]

namespace first {
struct Armour {
    int rust = 0;
    int plates = 0;
};
struct Poison {};
struct Gun {
    float reload;
    int ammo;
};
}  // namespace first

struct Gun {
    float range = 50;
    float cooldown = 0;
};
struct Highlight {};

}  // namespace manual

// [versioned]

template <>
inline constexpr std::uint32_t triptych::savedVersion<manual::Armour> = 1;
// [/versioned]

namespace manual {
namespace {

using namespace addons;
using triptych::Dropped, triptych::Renamed, triptych::Skipped;

TEST_CASE("the manual's save loads") {
    World world;
    world.spawn(Position2D{1, 2}, Highlight{});
    std::stringstream file;
    // [save]
    {
        cereal::BinaryOutputArchive archive(file);
        triptych::save<Position2D, Resource<Score>, Relation<Hunts>, Skipped<Highlight>>(world,
                                                                                         archive);
    }  // an archive is complete only when it has died
    // [/save]
    world.destroyAll();
    // [load]
    try {
        cereal::BinaryInputArchive archive(file);
        triptych::load<Position2D, Resource<Score>, Relation<Hunts>>(world, archive);
    } catch (const std::runtime_error& error) {  // a LoadError, or the archive's own
        std::cerr << error.what() << '\n';       // and the World is as it was
    }
    // [/load]
    CHECK(world.entityAt(0).has<Position2D>());
}

TEST_CASE("a versioned type opens its older saves, and refuses newer ones") {
    World world;
    world.spawn(first::Armour{.rust = 50, .plates = 3});
    Json::load<Armour>(world, Json::save<first::Armour>(world));
    CHECK(world.entityAt(0).get<Armour>()->plates == 3);
    CHECK(world.entityAt(0).get<Armour>()->rust == 0.5F);
    checkRefused(LoadError::Cause::Newer, "Armour",
                 [&] { Json::load<first::Armour>(world, Json::save<Armour>(world)); });
}

TEST_CASE("the manual's list drops and renames") {
    World world;
    world.spawn(first::Gun{2, 30}, first::Poison{});
    std::istringstream file(Binary::save<first::Gun, first::Poison>(world));
    cereal::BinaryInputArchive archive(file);
    // [hints]
    triptych::load<Gun, Dropped<"Poison">, Dropped<"Gun.ammo">, Renamed<"Gun.reload", "cooldown">>(
        world, archive);
    // [/hints]
    CHECK(world.entityAt(0).get<Gun>()->cooldown == 2);
    CHECK(world.entityAt(0).get<Gun>()->range == 50);
}

TEST_CASE("the manual's functions save glm's types") {
    World world;
    const Pose pose{{1, 2, 3}, {4, 5, 6, 7}, glm::mat4(8)};
    world.spawn(pose);
    const std::string json = Json::save<Pose>(world);
    CHECK(json.find(R"("z": "3")") != std::string::npos);
    Json::load<Pose>(world, json);
    const Pose loaded = *world.entityAt(0).get<Pose>();
    CHECK((loaded.position == pose.position && loaded.rotation == pose.rotation &&
           loaded.matrix == pose.matrix));
}

TEST_CASE("the manual's watch hears of a move") {
    World world;
    const auto knight = world.spawn(Position2D{1, 2});
    std::vector<EntityId> redrawn;
    redrawn.reserve(1);
    // [watch]
    auto positions = triptych::watch<Position2D>(world);

    knight.get<Position2D>()->x += 1;

    const triptych::Changes& changes = positions.poll();
    for (const EntityId id : changes.changed) redrawn.push_back(id);  // the knight
    // [/watch]
    CHECK(redrawn == std::vector{knight.entityId()});
}

}  // namespace
}  // namespace manual
