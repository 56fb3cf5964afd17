// Streams that are cut, altered, newer, forged or of other types.
#include <rapidcheck.h>

#include <cstdlib>
#include <new>

#include <triptych/watch.hpp>

#include "scene.hpp"

namespace addons {
namespace {

std::size_t largestAllocation = 0;

using Cause = LoadError::Cause;

// A World that differs from the scene in its entities, its relation and its resource.
struct Bystander {
    Bystander() {
        const auto entity = world.spawn(Position2D{7, 7});
        triptych::relation<Hunts>(world).link(entity, entity);
        world.setResource<Score>(1);
        before = Binary::saveScene(world);
    }

    // Whether the load was refused with nothing touched, or else gave exactly the scene: JSON has
    // spaces, and names that nothing reads.
    template <class AnyEncoding>
    bool survives(const std::string& bytes) {
        static const std::string scene = savedScene<Binary>();
        const std::uint64_t revision = world.revision();
        largestAllocation = 0;
        try {
            AnyEncoding::loadScene(world, bytes);
            return std::is_same_v<AnyEncoding, Json> && Binary::saveScene(world) == scene;
        } catch (const LoadError&) {  // NOLINT(bugprone-empty-catch): checked below
        } catch (const cereal::RapidJSONException&) {  // NOLINT(bugprone-empty-catch): no JSON
        }
        return largestAllocation < 128 * 1024 && world.revision() == revision &&
               Binary::saveScene(world) == before;
    }

    World world;
    std::string before;
};

std::size_t placeIn(const std::string& bytes) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, bytes.size()));
}

TEST_CASE_TEMPLATE("a cut or altered stream allocates little and touches nothing", AnyEncoding,
                   Binary, Json) {
    const std::string sound = savedScene<AnyEncoding>();
    CHECK(rc::check(
        [&] { RC_ASSERT(Bystander().survives<AnyEncoding>(sound.substr(0, placeIn(sound)))); }));
    CHECK(rc::check([&] {
        const auto patch = rc::gen::oneOf(
            rc::gen::resize(4, rc::gen::arbitrary<std::string>()),
            rc::gen::element<std::string>("\xFF\xFF\xFF\x7F", "4294967295", "-", "[", "}", "\""));
        std::string bytes = sound;
        for (int edits = *rc::gen::inRange(1, 4); edits != 0; --edits) {
            const std::size_t place = placeIn(bytes);
            const std::string fresh = *patch;
            bytes.replace(place, *rc::gen::element<std::size_t>(fresh.size(), 0, 1), fresh);
        }
        RC_PRE(!bytes.starts_with(sound));
        RC_ASSERT(Bystander().survives<AnyEncoding>(bytes));
    }));
}

// So every count in the stream is made huge once.
TEST_CASE("no byte of a binary save can change unnoticed") {
    Bystander bystander;
    for (const std::string& sound : {savedScene<Binary>(), contentsOf("format-1/scene.bin")}) {
        for (std::size_t place = 0; place < sound.size(); ++place) {
            std::string bytes = sound;
            bytes[place] = static_cast<char>(bytes[place] ^ 0x40);
            INFO(place);
            REQUIRE(bystander.survives<Binary>(bytes));
        }
    }
}

std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
    return text.replace(text.find(old), old.size(), fresh);
}

TEST_CASE("a refusal names its cause") {
    World world;
    const std::string json = savedScene<Json>();
    checkRefused(Cause::Newer, "has format 3, and this release reads up to 2",
                 [&] { Json::loadScene(world, replaced(json, "\"format\": 2", "\"format\": 3")); });
    checkRefused(Cause::Damaged, "checksum",
                 [&] { Json::loadScene(world, replaced(json, "knight", "knave")); });
    checkRefused(Cause::Damaged, "near \"coins\"",
                 [&] { Json::loadScene(world, replaced(json, "\"coins\":", "\"cash\":")); });
    checkRefused(Cause::Damaged, "cut short", [&] { Binary::loadScene(world, ""); });
    checkRefused(Cause::NotASave, "same kind of archive", [&] { Binary::loadScene(world, json); });
}

// With its default flags, RapidJSON reads outside an array, and then overflows the stack.
TEST_CASE("the JSON parser, as the manual sets it up, survives what crashes it otherwise") {
    CHECK(Bystander().survives<Json>("{\"a\": 0.00000000000000000000000000000000001e-320}"));
    World world;
    CHECK_THROWS_AS(Json::loadScene(world, std::string(200'000, '[')), cereal::Exception);
}

namespace saving = triptych::detail::saving;

// Right checksums, over what no World could have saved.
template <class... Ts, class F>
std::string forged(const saving::SavedEntities& entities, F writeSections) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive archive(stream);
    saving::FlatOutput out(archive);
    saving::Writer writer(nullptr);
    saving::writeEntities(writer, entities);
    writer.out.number(std::uint32_t{0});  // no Name
    writeSections(writer);
    saving::writeSave(writer, saving::listOf<Ts...>(), out);
    return stream.str();
}

void checkForgery(std::string_view sign, const saving::SavedEntities& entities,
                  const std::vector<saving::Family>& targets = {},
                  const std::vector<saving::Family>& sources = {}) {
    const std::string bytes = forged<Relation<Hunts>>(
        entities, [&](saving::Writer& writer) { saving::writeLinks(writer, {targets, sources}); });
    World world;
    checkRefused(Cause::Damaged, sign, [&] { Binary::load<Relation<Hunts>>(world, bytes); });
}

TEST_CASE("a stream with right checksums is still refused if no World could have saved it") {
    using Saved = saving::SavedEntities;
    const auto three = [](auto field, std::remove_reference_t<decltype(Saved().*field)> value) {
        Saved saved;
        saved.versions = {0, 0, 0};
        saved.*field = std::move(value);
        return saved;
    };
    checkForgery("beyond the last", three(&Saved::versions, {triptych::lastVersion + 1}));
    checkForgery("does not exist", three(&Saved::free, {1, 1}));
    checkForgery("does not exist", three(&Saved::retired, {3}));
    checkForgery("does not exist", three(&Saved::doomed, {3}));
    checkForgery("does not exist", three(&Saved::orphans, {{3, {}}}));
    checkForgery("does not have", three(&Saved::arrivals, {2}));
    checkForgery("two parents", three(&Saved::children, {{0, {2}}, {1, {2}}}));
    checkForgery("listed twice", three(&Saved::children, {{0, {1}}, {0, {2}}}));
    checkForgery("cycle", three(&Saved::children, {{1, {2}}, {2, {1}}}));
    checkForgery("does not exist", three(&Saved::free, {1}), {{0, {1}}}, {{1, {0}}});
    checkForgery("do not match", three(&Saved::free, {}), {{0, {1}}}, {{1, {2}}});
    checkForgery("do not match", three(&Saved::free, {}), {{0, {1, 1}}}, {{1, {0, 0}}});
}

TEST_CASE("values nested too deeply are refused, by save as by load") {
    World world;
    Tree* tip = &world.setResource<Tree>();
    const std::string bytes = forged<Resource<Tree>>({}, [](saving::Writer& writer) {
        writer.out.number(std::uint32_t{1});
        for (int level = 0; level < 100'000; ++level)
            writer.out.bytes.append("\0\0\0\0\1\0\0\0", 8);
    });
    checkRefused(Cause::Damaged, "too deeply", [&] { Binary::load<Resource<Tree>>(world, bytes); });

    for (int level = 0; level < 254; ++level) tip = &tip->branches.emplace_back();
    World loaded;
    Json::load<Resource<Tree>>(loaded, Json::save<Resource<Tree>>(world));
    CHECK(*loaded.resource<Tree>() == *world.resource<Tree>());
    tip->branches.emplace_back();
    testing::checkMisuse({"save", "nested"}, [&] { Binary::save<Resource<Tree>>(world); });
}

}  // namespace
}  // namespace addons

// A sanitizer needs its own, and refuses a huge allocation itself.
#ifdef WITH_OWN_ALLOCATOR
[[gnu::noinline]] void* operator new(std::size_t size) {
    addons::largestAllocation = std::max(addons::largestAllocation, size);
    void* const memory = std::malloc(size + 1);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace addons {

TEST_CASE("a steady frame's poll allocates nothing") {
    World world;
    const auto all = world.createMany(50, Containers{});
    auto containers = triptych::watch<Containers>(world);
    for (const char letter : {'a', 'b'}) {
        all[7].get<Containers>()->text.assign(40, letter);
        largestAllocation = 0;
        const std::size_t changed = containers.poll().changed.size();
        const bool allocated = largestAllocation != 0;
        CHECK(changed == 1);
        CHECK(allocated == (letter == 'a'));
    }
}

}  // namespace addons
#endif
