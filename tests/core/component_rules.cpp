// Which types are components, and which can be cloned. Compiling this file is most of the test.
#include <any>
#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <sstream>
#include <tuple>
#include <variant>

#include <triptych/dod/world.hpp>

#include "../support/checks.hpp"

namespace testing::component_rules {

using triptych::clonable;
using triptych::Component;
using Owners = std::vector<std::unique_ptr<int>>;

template <class Member>
struct Holds {
    int first;
    Member member;
};
template <class Member>
struct BehindArrays {
    char name[100'000];
    float grid[300][300];
    int count;
    std::string words[40];
    Member member;
};
template <class Member>
struct BesideAReference {
    std::string& text;
    Member member;
};
template <class Member>
struct InAnArray {
    Member members[3];
};
template <class Member>
struct InABase : Holds<Member> {
    int more;
};
template <class Member>
struct Tree {
    std::vector<Tree> branches;
    Member member;
};
template <class Member>
using Deep = Holds<std::vector<Holds<std::optional<Holds<std::map<int, Holds<Member>>>>>>>;
template <class Member>
using InATuple = Holds<std::tuple<std::string, Member>>;
template <class Member>
using InAVariant = Holds<std::variant<int, Member, std::string>>;
template <class Member>
using InAShortVariant = Holds<std::variant<int, Member>>;
template <class Member>
using InAnOptionalVariant = Holds<std::optional<std::variant<int, Member>>>;
template <class Member>
struct AfterItsArray {
    Member members[2];
    int last;
};
template <class Member>
using FirstOfAPair = Holds<std::pair<Member, int>>;
template <class Member>
using InAStdArray = Holds<std::array<Member, 2000>>;
template <class Member>
using BesideAnAny = Holds<std::pair<std::any, Member>>;

template <template <class> class... Nest>
constexpr bool seenThrough =
    ((clonable<Nest<std::string>> && !clonable<Nest<Owners>> && Component<Nest<std::deque<int>>>) &&
     ...);
static_assert(seenThrough<Holds, BehindArrays, BesideAReference, InAnArray, InABase, Tree, Deep>);
static_assert(seenThrough<InATuple, InAVariant, FirstOfAPair, InAStdArray, BesideAnAny>);
static_assert(seenThrough<InAShortVariant, InAnOptionalVariant, AfterItsArray>);
static_assert(clonable<Holds<std::any>> && clonable<Holds<std::function<void()>>>);
struct OnlyAny {
    std::any value;
};
static_assert(Component<OnlyAny> && clonable<OnlyAny>);
static_assert(clonable<Holds<std::shared_ptr<Owners>>>);
static_assert(Component<Holds<std::queue<int>>> && Component<Holds<std::stringstream>>);

struct ThrowingMove {
    ThrowingMove(ThrowingMove&& other) noexcept(false);
};
static_assert(!Component<ThrowingMove> && !Component<Holds<std::optional<ThrowingMove>>>);
static_assert(!Component<InAShortVariant<ThrowingMove>>);

class Secretive {
    Owners owners_;
};

}  // namespace testing::component_rules

template <>
inline constexpr bool triptych::clonable<testing::component_rules::Secretive> = false;

namespace testing::component_rules {

static_assert(!clonable<Holds<Secretive>>);

TEST_CASE("awkward members are stored, and cloned where they can be") {
    triptych::dod::World world;
    const auto entity = world.spawn(Holds<std::any>{1, 2.5}, Holds<std::deque<int>>{1, {4, 5}});
    const auto copy = world.clone(entity);
    CHECK(std::any_cast<double>(copy.get<Holds<std::any>>()->member) == 2.5);
    CHECK(copy.get<Holds<std::deque<int>>>()->member.back() == 5);
    entity.add<InAShortVariant<Owners>>();
    checkMisuse({"clone", "cannot be copied"}, [&] { world.clone(entity); });
}

}  // namespace testing::component_rules
