// Types that format 1 saved otherwise than format 2 does. format-1/arsenal.* hold an Arsenal.
#pragma once

#include <queue>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include <cereal/cereal.hpp>
#include <cereal/types/base_class.hpp>

namespace arsenal {

enum Slot { Head, Hand };  // which has a sign under MSVC alone

enum class Weapon : std::uint8_t { Sword, Bow };
template <class Archive>
std::string save_minimal(const Archive& /*archive*/, const Weapon& weapon) {
    return weapon == Weapon::Bow ? "bow" : "sword";
}
template <class Archive>
void load_minimal(const Archive& /*archive*/, Weapon& weapon, const std::string& name) {
    weapon = name == "bow" ? Weapon::Bow : Weapon::Sword;
}

struct Level {
    int doubled = 0;
    template <class Archive>
    [[nodiscard]] int save_minimal(const Archive& /*archive*/) const {
        return doubled / 2;
    }
    template <class Archive>
    void load_minimal(const Archive& /*archive*/, const int& level) {
        doubled = 2 * level;
    }
};

struct Order {
    bool lowestFirst = false;
    bool operator()(int a, int b) const { return lowestFirst ? a > b : a < b; }
};

struct Item {
    int weight = 0;
    Slot slot = Head;
    Weapon weapon = Weapon::Sword;
    template <class Archive>
    void serialize(Archive& archive) {
        archive(weight, slot, weapon);
    }
};

struct Trinket : Item {};

struct Blade : Item {
    int damage = 0;
    template <class Archive>
    void save(Archive& archive) const {
        archive(cereal::base_class<Item>(this), damage);
    }
    template <class Archive>
    void load(Archive& archive) {
        archive(cereal::base_class<Item>(this), damage);
    }
};

struct Bag {
    std::vector<std::tuple<int, Bag>> pockets;
};

struct Arsenal {
    Slot slot = Head;
    Weapon weapon = Weapon::Sword;
    Level level;
    std::priority_queue<int, std::vector<int>, Order> queue;
    std::set<int, Order> sorted;
    Trinket trinket;
    Blade blade;
    Bag bag;
};

inline Arsenal fullArsenal() {
    Arsenal full{Hand,
                 Weapon::Bow,
                 {6},
                 decltype(Arsenal::queue)(Order{true}),
                 std::set<int, Order>(Order{true}),
                 {{3, Hand, Weapon::Bow}},
                 {{4, Hand, Weapon::Bow}, 99},
                 {{{7, {{{8, {}}}}}}}};
    for (const int n : {2, 1, 3}) {
        full.queue.push(n);
        full.sorted.insert(n);
    }
    return full;
}

}  // namespace arsenal

CEREAL_SPECIALIZE_FOR_ALL_ARCHIVES(arsenal::Blade, cereal::specialization::member_load_save)
