// Hand-written managers, on both kinds of `owned` map.
#include <memory>
#include <string>

#include <triptych/soa_utils.hpp>

#include "../support/layout.hpp"

namespace testing::managers {
namespace {

TEST_SUITE_BEGIN("hand-written managers");

struct macro_first {
    SOA_COMPONENT_BASE(macro_first)
    float* range = nullptr;
    std::string* name = nullptr;
    explicit macro_first(std::size_t capacity = 8) { helper.init(this, capacity, &range, &name); }
};

struct macro_last {
    float* range = nullptr;
    std::string* name = nullptr;
    SOA_COMPONENT_BASE_WITH(macro_last, soa::paged_map)
    explicit macro_last(std::size_t capacity = 8) { helper.init(this, capacity, &range, &name); }
};

// Too long for the small-string buffer, so that a sanitizer sees a leak or a double free.
std::string nameFor(std::uint64_t entity) { return std::string(40, 'x') + std::to_string(entity); }

template <class Manager>
void fill(Manager& manager, const std::vector<std::uint64_t>& entities) {
    for (const std::uint64_t entity : entities) {
        const std::size_t row = manager.create(entity);
        manager.range[row] = static_cast<float>(entity);
        manager.name[row] = nameFor(entity);
    }
}

template <class Manager>
void checkRows(const Manager& manager, const std::vector<std::uint64_t>& entities) {
    checkOwners(manager, entities);
    for (std::size_t row = 0; row < entities.size(); ++row) {
        CHECK(manager.range[row] == static_cast<float>(entities[row]));
        CHECK(manager.name[row] == nameFor(entities[row]));
    }
}

TEST_CASE_TEMPLATE("a manager of capacity 0 grows, and keeps its rows", M, macro_first,
                   macro_last) {
    M manager(0);
    CHECK(manager.cap == 0);
    CHECK_FALSE(manager.remove(1));
    std::vector<std::uint64_t> entities(40);
    std::uint64_t next = 0;
    for (std::uint64_t& entity : entities) entity = next += 777;
    fill(manager, entities);
    checkRows(manager, entities);
    CHECK(manager.len == 40);
    CHECK(manager.cap >= 40);
}

TEST_CASE_TEMPLATE("create appends a value-initialised row", M, macro_first, macro_last) {
    M manager;
    fill(manager, {1, 2});
    manager.remove(2);
    CHECK(manager.create(3) == 1);
    CHECK(manager.range[1] == 0.0F);
    CHECK(manager.name[1].empty());
}

TEST_CASE_TEMPLATE("destroy moves the last row into the hole", M, macro_first, macro_last) {
    M manager;
    fill(manager, {1, 2, 3, 4, 5});
    manager.destroy(0);
    checkRows(manager, {5, 2, 3, 4});
    manager.destroy(1);
    checkRows(manager, {5, 4, 3});
    manager.destroy(2);
    checkRows(manager, {5, 4});
    CHECK(manager.remove(5));
    CHECK_FALSE(manager.remove(5));
    manager.destroy(0);
    checkRows(manager, {});
}

TEST_CASE_TEMPLATE("a second create or a bad row is misuse", M, macro_first, macro_last) {
    M manager;
    fill(manager, {1, 2});
    checkMisuse({"create", "entity 2", "already"}, [&] { manager.create(2); });
    checkMisuse({"destroy", "out of range"}, [&] { manager.destroy(2); });
    checkMisuse({"init", "twice"}, [&] { manager.helper.init(&manager, 8, &manager.range); });
    checkRows(manager, {1, 2});
}

TEST_CASE_TEMPLATE("a moved manager works where it has arrived", M, macro_first, macro_last) {
    auto original = std::make_unique<M>(2);
    fill(*original, {1, 2});
    M constructed(std::move(*original));
    checkRows(*original, {});
    fill(*original, {7});
    checkRows(*original, {7});
    original.reset();
    fill(constructed, {3});

    M assigned;
    fill(assigned, {9});
    assigned = std::move(constructed);
    fill(assigned, {4});
    assigned.remove(1);
    checkRows(assigned, {4, 2, 3});
}

TEST_CASE("a manager whose constructor forgets init is misuse") {
    struct forgetful {
        SOA_COMPONENT_BASE(forgetful)
    } manager;
    checkMisuse({"create", "helper.init"}, [&] { manager.create(1); });
}

TEST_CASE("the paged map tells versions of one index apart") {
    constexpr std::uint64_t nextVersion = std::uint64_t{1} << 32U;
    macro_last manager;
    fill(manager, {5});
    CHECK_FALSE(manager.owned.contains(5 + nextVersion));
    CHECK_FALSE(manager.remove(5 + nextVersion));
    checkMisuse({"create", "another version"}, [&] { manager.create(5 + nextVersion); });
    checkRows(manager, {5});
}

TEST_CASE("the paged map uses vacant pages again, and its copy leaves them out") {
    constexpr std::uint64_t pageApart = 1024;
    constexpr std::size_t pageBytes = 8 * 1024;
    macro_last manager;
    fill(manager, {5});
    for (std::uint64_t page = 1; page < 500; ++page) {
        manager.create(page * pageApart);
        REQUIRE_FALSE(manager.owned.contains(page * pageApart + 5));
        REQUIRE(manager.remove(page * pageApart));
    }
    checkRows(manager, {5});
    CHECK(manager.owned.bytes_held() < 32 * pageBytes);
    const soa::paged_map copy = manager.owned;
    CHECK(copy.at(5) == 0);
    CHECK(copy.bytes_held() < 2 * pageBytes);
}

TEST_CASE("a create whose element constructor throws leaves no row") {
    struct Refuses {
        Refuses() { throw UserError(); }
    };
    struct Built {
        Counted counted{1};
    };
    struct fragile {
        SOA_COMPONENT_BASE(fragile)
        Built* built = nullptr;
        Refuses* refuses = nullptr;
        fragile() { helper.init(this, 1, &built, &refuses); }
    } manager;
    CHECK_THROWS_AS(manager.create(1), UserError);
    checkOwners(manager, {});
    CHECK(Counted::alive() == 0);
}

TEST_SUITE_END();

}  // namespace
}  // namespace testing::managers
