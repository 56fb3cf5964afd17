// Watching and saving every kind of member.
#include <bit>
#include <memory>

#include <cereal/types/string.hpp>  // which must change nothing
#include <cereal/types/vector.hpp>

#include <triptych/doo/base_component.hpp>
#include <triptych/watch.hpp>

#include "scene.hpp"

namespace elsewhere {
struct Angle {
    explicit Angle(float start = 0) : radians(start) {}
    bool operator==(const Angle&) const = default;
    float radians;
};
}  // namespace elsewhere

namespace cereal {
template <class Archive>
void serialize(Archive& archive, elsewhere::Angle& angle) {
    archive(angle.radians);
}
}  // namespace cereal

namespace addons {
namespace {

// A World with one value, which is its own type's list.
template <class T>
struct Lone {
    explicit Lone(T start = {}) { world.create().add<T>(std::move(start)); }
    T& value() { return *world.entityAt(0).get<T>(); }

    template <class AnyEncoding>
    T& reloaded() {
        AnyEncoding::template load<T>(world, AnyEncoding::template save<T>(world));
        return value();
    }

    World world;
};

template <class T>
struct Watched : Lone<T> {
    using Lone<T>::Lone;
    bool changed() { return !watch.poll().empty(); }
    triptych::Watch<T, World> watch{this->world};
};

TEST_CASE("a change to any member is seen by a watch, and is saved") {
    using C = Containers;
    const std::vector<void (*)(C&)> edits = {
        [](C& c) { c.text.back() = '?'; },
        [](C& c) { c.grid[1][1] = 1; },
        [](C& c) { c.corners[0].y = 1; },
        [](C& c) { c.seen.push_back(false); },
        [](C& c) { c.blanks.pop_back(); },
        [](C& c) { c.chain.reverse(); },
        [](C& c) { c.prices["axe"] = 8; },
        [](C& c) { c.loot.find(2)->second = "ring"; },
        [](C& c) { c.turns.pop(); },
        [](C& c) { c.target = 0; },
        [](C& c) { c.target.reset(); },
        [](C& c) { c.answer = "no"; },
        [](C& c) { c.answer = 0; },
        [](C& c) { std::get<Mood>(c.couple) = Mood::Calm; },
        [](C& c) { c.keys.flip(0); },
        [](C& c) { ++c.cooldown; },
        [](C& c) { c.tree.branches[0].branches[0].value = 0; },
    };
    Watched<C> lone(fullContainers());
    for (const auto edit : edits) {
        edit(lone.value());
        CHECK(lone.changed());
        const C expected = lone.value();
        CHECK(lone.reloaded<Binary>() == expected);
        CHECK(lone.reloaded<Json>() == expected);
        CHECK_FALSE(lone.changed());
    }
}

TEST_CASE("capacity and a hash table's order are no part of a value") {
    Watched<Containers> lone(fullContainers());
    const std::string before = Binary::save<Containers>(lone.world);
    lone.value().text.reserve(1000);
    lone.value().loot = {{1, "key"}, {2, "coin"}, {2, "gem"}};
    lone.value().loot.rehash(1000);
    CHECK_FALSE(lone.changed());
    CHECK(Binary::save<Containers>(lone.world) == before);
}

struct Readings {
    std::vector<double> wide;
    std::vector<float> narrow;
};

TEST_CASE("every float keeps its bits in JSON, whatever precision the archive was given") {
    Readings readings{{-0.0, 5e-324, 1.7976931348623157e308}, {}};
    for (std::uint64_t n = 1; n < 1000; ++n) {  // of every size, NaNs among them
        readings.wide.push_back(std::bit_cast<double>(n * 0x9E3779B97F4A7C15U));
        readings.narrow.push_back(
            std::bit_cast<float>(static_cast<std::uint32_t>(n * 0x9E3779B9U)));
    }
    Watched<Readings> lone(readings);
    std::ostringstream stream;
    {
        cereal::JSONOutputArchive archive(stream, cereal::JSONOutputArchive::Options(2));
        triptych::save<Readings>(lone.world, archive);
    }
    CHECK(stream.str().find("nan:") != std::string::npos);
    Json::load<Readings>(lone.world, stream.str());
    CHECK_FALSE(lone.changed());
}

struct Heading : Vec2 {};
struct Marked : triptych::doo::base_component {
    int mark = 0;
};
struct Bits {
    unsigned low : 3 = 0;
    bool high : 1 = false;
    const int fixed = 0;
};
struct Odd {
    Heading heading;
    Marked marked;
    std::vector<Bits> bits;
    WorldTransform transform;
    std::u16string wide;
};

TEST_CASE("bases, bit-fields and const members are watched and saved") {
    Watched<Odd> lone;
    lone.value().bits.push_back({5, true, 9});
    CHECK(lone.changed());
    lone.value().bits[0].low = 6;
    CHECK(lone.changed());
    lone.value().heading.y = 2;
    CHECK(lone.changed());
    lone.value().marked.mark = 3;
    CHECK(lone.changed());
    lone.value().transform.matrix(3, 2) = 4;
    lone.value().wide = u"\u20AC";
    CHECK(lone.changed());

    const Bits& bits = lone.reloaded<Json>().bits.at(0);
    CHECK((bits.low == 6 && bits.high && bits.fixed == 9));
    CHECK_FALSE(lone.changed());
}

struct Closed {
    Wallet wallet;             // by its operator==
    elsewhere::Angle angle{};  // by its bytes, since a NaN fails its operator==
    std::string_view caption;  // by what it points at
};

TEST_CASE("a watch compares classes that it cannot look into") {
    const std::string words = "same same";
    Watched<Closed> lone({Wallet(1), elsewhere::Angle(std::numeric_limits<float>::quiet_NaN()),
                          std::string_view(words).substr(0, 4)});
    lone.value().wallet = Wallet(1);
    CHECK_FALSE(lone.changed());
    lone.value().wallet = Wallet(2);
    CHECK(lone.changed());
    lone.value().angle.radians = 1;
    CHECK(lone.changed());
    lone.value().caption = std::string_view(words).substr(5);
    CHECK(lone.changed());
}

struct Fragile {
    Fragile() = default;
    Fragile(Fragile&&) = default;
    Fragile(const Fragile& other) : value(other.value) {
        if (value < 0) throw testing::UserError();
    }
    bool operator==(const Fragile&) const = default;
    int value = 0;
};

TEST_CASE("a poll that throws leaves its news for the next") {
    World world;
    const auto all = world.createMany(2, Fragile{});
    auto fragile = triptych::watch<Fragile>(world);
    all[0].get<Fragile>()->value = 1;
    all[1].get<Fragile>()->value = -1;
    CHECK_THROWS_AS(fragile.poll(), testing::UserError);
    all[1].get<Fragile>()->value = 1;
    CHECK(fragile.poll().changed == std::vector<EntityId>(all.begin(), all.end()));
}

// An aggregate, whose own functions leave a member out.
struct Cached {
    int kept = 0;
    int cache = -1;
};
template <class Archive>
void save(Archive& archive, const Cached& cached) {
    archive(CEREAL_NVP(cached.kept));
}
template <class Archive>
void load(Archive& archive, Cached& cached) {
    archive(CEREAL_NVP(cached.kept));
}

class Vault : public Wallet {
public:
    using Wallet::Wallet;
    std::vector<char> raw;
    Cached cached;
    std::unique_ptr<elsewhere::Angle> dial;

private:
    friend class cereal::access;
    template <class Archive>
    void serialize(Archive& archive) {
        cereal::size_type size = raw.size();
        archive(cereal::base_class<Wallet>(this), cereal::make_size_tag(size));
        raw.resize(size);
        archive(cereal::binary_data(raw.data(), size));
        archive & cached & dial;
    }
};

TEST_CASE("a type's own functions are used, wherever cereal would find them") {
    Lone<Vault> lone(Vault(3));
    lone.value().raw = {'a', '\0', '\xFF'};
    lone.value().cached = {4, 5};
    lone.value().dial = std::make_unique<elsewhere::Angle>(6.0F);
    lone.reloaded<Binary>();
    const Vault& vault = lone.reloaded<Json>();
    CHECK(static_cast<const Wallet&>(vault) == Wallet(3));
    CHECK(vault.raw == std::vector{'a', '\0', '\xFF'});
    CHECK((vault.cached.kept == 4 && vault.cached.cache == -1));
    CHECK(vault.dial->radians == 6);

    const std::string json = Json::save<Vault>(lone.world);
    CHECK(json.find("\"cached.kept\": 4") != std::string::npos);
    checkRefused(LoadError::Cause::Damaged, "checksum", [&] {  // and not bad_alloc
        Json::load<Vault>(lone.world,
                          std::string(json).replace(json.rfind("\"3\""), 3, "\"999999999999\""));
    });
}

}  // namespace
}  // namespace addons
