// The names of types: as this compiler prints them, and as others have.
#include <triptych/core/component/type_name.hpp>

#include <chrono>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>

namespace triptych::detail {
struct BesideTypeName {};
}  // namespace triptych::detail

namespace naming {

struct Pos {};
enum class Team { red, blue };
template <class...>
struct Box {};
template <auto...>
struct Values {};
template <unsigned char>
struct Byte {};

namespace {

struct Hidden {};

using triptych::detail::NormalizedName;
using triptych::detail::typeName;

std::string normalized(std::string_view text) { return std::string(NormalizedName(text).view()); }

static_assert(typeName<Pos>() == "naming::Pos");
static_assert(typeName<Hidden>() == "naming::(anonymous namespace)::Hidden");
static_assert(typeName<triptych::detail::BesideTypeName>() == "triptych::detail::BesideTypeName");
static_assert(typeName<Box<unsigned long, short, Box<long long>>>() ==
              "naming::Box<unsigned long, short, naming::Box<long long>>");
static_assert(typeName<Box<const Pos*, Pos* const, int[3], void (*)(int)>>() ==
              "naming::Box<const naming::Pos*, naming::Pos* const, int[3], void(*)(int)>");
static_assert(typeName<Values<2U, -5LL, short{7}, 'a', '\n', true, Team::blue>>() ==
              "naming::Values<2, -5, 7, 97, 10, true, naming::Team::blue>");
static_assert(typeName<Byte<200>>() == "naming::Byte<200>");
static_assert(typeName<std::map<std::string, std::vector<int, std::allocator<int>>>>() ==
              "std::map<std::string, std::vector<int>>");
static_assert(typeName<std::unique_ptr<Pos>>() == "std::unique_ptr<naming::Pos>");
static_assert(typeName<std::chrono::steady_clock>() == "std::chrono::steady_clock");

TEST_CASE("a name is cut out of each compiler's signature") {
    const auto nameIn = [](std::string_view sample, std::string_view whole) {
        return normalized(triptych::detail::SignatureMargins(sample).nameIn(whole));
    };
    CHECK(nameIn("constexpr auto triptych::detail::signature::of() [with T = double]",
                 "constexpr auto triptych::detail::signature::of() [with T = Box<long int>]") ==
          "Box<long>");
    CHECK(nameIn("auto triptych::detail::signature::of() [T = double]",
                 "auto triptych::detail::signature::of() [T = Box<long>]") == "Box<long>");
    CHECK(nameIn("auto __cdecl triptych::detail::signature::of<double>(void)",
                 "auto __cdecl triptych::detail::signature::of<struct Box<long> >(void)") ==
          "Box<long>");
}

TEST_CASE("every compiler's spelling of a type becomes the first of its row") {
    const std::vector<std::vector<std::string>> rows = {
        {"game::Pos", "struct game::Pos", "class game::Pos", "enum game::Pos", "union game::Pos"},
        {"(anonymous namespace)::A", "{anonymous}::A", "struct `anonymous-namespace'::A",
         "struct `anonymous namespace'::A"},
        {"unsigned long long", "long long unsigned int", "unsigned __int64"},
        {"B<unsigned short, long, unsigned int, signed char, long double>",
         "B<short unsigned int, long int, unsigned int, signed char, long double>",
         "struct B<unsigned short,long,unsigned int,signed char,long double>"},
        {"unsigned __int128", "__int128 unsigned"},
        {"B<B<int>>", "B<B<int> >", "struct B<struct B<int> >"},
        {"B<const P*, P* const, const volatile int&>",
         "B<const P *, P *const, const volatile int &>",
         "struct B<struct P const * __ptr64,struct P * __ptr64 const,int const volatile &>"},
        {"B<const B<int>>", "struct B<struct B<int> const >"},
        {"void(*)()", "void (*)()", "void(__cdecl *)(void)"},
        {"int(O::*)(int) const", "int (O::*)(int) const", "int(__cdecl O::* )(int)const "},
        {"V<2, -5, 200, 7, 10, 120, 39, 44>", R"(V<2, -5, 200, 7, '\012', 120, '\'', ','>)",
         R"(V<2U, -5LL, (unsigned char)'\xc8', (short)7, '\n', L'x', '\'', ','>)",
         "struct V<0x2,-5,0xC8,7,10,120,39,44>"},
        {"std::string", "std::__cxx11::basic_string<char>", "std::basic_string<char>",
         "std::__1::basic_string<char, std::__1::char_traits<char>, std::__1::allocator<char> >",
         "class std::basic_string<char,struct std::char_traits<char>,class std::allocator<char> >"},
        {"std::map<int, double>",
         "class std::map<int,double,struct std::less<int>,class std::allocator<struct "
         "std::pair<int const ,double> > >"},
        {"std::unordered_multimap<int, double>",
         "class std::unordered_multimap<int,double,struct std::hash<int>,struct "
         "std::equal_to<int>,class std::allocator<struct std::pair<int const ,double> > >"},
        {"std::chrono::duration<float>",
         "class std::chrono::duration<float,struct std::ratio<1,1> >"},
        {"std::filesystem::path", "std::filesystem::__cxx11::path", "std::__fs::filesystem::path"},
    };
    for (const auto& row : rows) {
        for (const std::string& spelling : row) CHECK(normalized(spelling) == row.front());
    }
}

TEST_CASE("what tells two types apart stays in their names") {
    for (const std::string name : {
             "structure::classy<enumerated, longer, constant>",
             "game::__private::A",
             "game::std::vector<int, std::allocator<int>>",
             "std::pair<int, std::less<int>>",
             "std::map<int, std::less<int>>",
             "std::set<int, std::less<void>>",
             "std::set<int, std::less<int>, Arena<int>>",
             "std::stack<int, std::vector<int>>",
             "V<(game::Team)9>",
             R"(Named<Text<14>{"a\" ,long int>"}>)",
             "M::f() const::Local",
             "main()::<lambda(long int)>",
             "O::<unnamed struct>",
             "O::(unnamed struct at my class/a.cpp:15:3)",
             "Größe",
         }) {
        CHECK(normalized(name) == name);
    }
}

TEST_CASE("damaged names stay within their buffer and the stack") {
    const std::vector<std::string> pieces = {
        "<",  ">", "(",  ")",     ",",        " ",        "'",           "\\",       "\"",
        "`",  "*", "a",  "const", "volatile", "unsigned", "{anonymous}", "std::set", "::",
        "0x", "f", "9U", "L",     "__int64",  "(void)",   "std::less<",  "'\\x",     "std::__1"};
    std::mt19937 random(1);
    std::size_t tooLong = 0;
    for (int n = 0; n < 5000; ++n) {
        std::string text;
        for (auto count = random() % 12; count > 0; --count)
            text += pieces[random() % pieces.size()];
        if (normalized(text).size() > NormalizedName::longestFor(text.size())) ++tooLong;
    }
    CHECK(tooLong == 0);

    std::string deep;
    for (int n = 0; n < 100'000; ++n) deep += "a<(";
    CHECK(normalized(deep).size() == deep.size());
}

}  // namespace
}  // namespace naming
