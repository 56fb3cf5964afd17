// This file must not compile. See tests/compile_errors/check_errors.py.
#include <functional>
#include <memory>
#include <queue>
#include <vector>

#include <triptych/archetype/world.hpp>
#include <triptych/serialize.hpp>
#include <triptych/watch.hpp>

#include "../conformance/memory_archive.hpp"

using World = triptych::archetype::World;

struct Owning {
    std::vector<std::unique_ptr<int>> items;
};
struct Calling {
    std::vector<std::function<void()>> calls;
};
struct Raised : triptych::components::Vec2 {  // whose operator== would not see z
    float z;
};

void wrongWatches(World& world) {
    // error: A watch keeps a copy of each value, and this type cannot be copied
    static_cast<void>(triptych::watch<Owning>(world));
    // error: A watch compares values.*operator== of its own
    static_cast<void>(triptych::watch<Calling>(world));
    // error: A watch compares values.*operator== of its own
    static_cast<void>(triptych::watch<Raised>(world));
}

struct Pointing {
    int* target;
};
struct Unversioned {
    template <class Archive>
    void serialize(Archive& archive, unsigned version);
};
struct NeedsArgument {
    explicit NeedsArgument(int argument);
    template <class Archive>
    void serialize(Archive& /*archive*/) {}
};

struct Item {
    int weight = 0;
    char grade = 0;
    template <class Archive>
    void serialize(Archive& /*archive*/) {}
};
struct Sword : Item {
    char damage = 0;  // in the base's padding
};
struct Coin {
    int worth = 0;
};
template <class Archive>
void serialize(Archive& /*archive*/, Coin& /*coin*/) {}
struct RareCoin : Coin {
    int year = 0;
};
struct TwoWays {
    template <class Archive>
    void serialize(Archive& /*archive*/) {}
    template <class Archive>
    void save(Archive& /*archive*/) const {}
    template <class Archive>
    void load(Archive& /*archive*/) {}
};
struct Choosy {
    int kept = 0;
    void serialize(conformance::MemoryOutput& archive);
};
struct Jobs {
    std::priority_queue<int, std::vector<int>, bool (*)(int, int)> waiting;
};

void wrongSaves(World& world, conformance::MemoryOutput& out, conformance::MemoryInput& in) {
    // error: This type cannot be saved.*`serialize` function
    triptych::save<Pointing>(world, out);
    // error: savedVersion<T> is specialised
    triptych::save<Unversioned>(world, out);
    // error: save and load take each type once
    triptych::save<Owning, const Owning>(world, out);
    // error: only inherits its function for saving
    triptych::save<Sword>(world, out);
    // error: only inherits its function for saving
    triptych::save<RareCoin>(world, out);
    // error: two ways to be saved
    triptych::save<TwoWays>(world, out);
    // error: takes only some archives
    triptych::save<Choosy>(world, out);
    // error: comparator cannot be saved
    triptych::save<Jobs>(world, out);
    // error: are always saved
    triptych::save<triptych::Skipped<triptych::components::Name>>(world, out);
    // error: give this type a default constructor
    triptych::load<NeedsArgument>(world, in);
}
