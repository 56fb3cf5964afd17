// JSON and XML, under a locale that writes numbers its own way. It needs no test library, so that
// it builds on every platform.
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <locale>
#include <sstream>
#include <string>
#include <vector>

#include <cereal/archives/json.hpp>
#include <cereal/archives/xml.hpp>

#include <triptych/archetype/world.hpp>
#include <triptych/serialize.hpp>

namespace {

using triptych::LoadError;
using triptych::archetype::World;

void expect(bool holds, const char* what) {
    if (holds) return;
    std::printf("failed: %s\n", what);
    std::exit(1);
}

struct Grouped : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

struct Oddly {
    int first = 0;
    int second = 0;
    bool operator==(const Oddly&) const = default;
    template <class Archive>
    void serialize(Archive& archive) {
        archive(cereal::make_nvp("1 <a>", first), cereal::make_nvp("1 <a>", second));
    }
};

struct Sample {
    int large = 0;
    bool flag = false;
    std::vector<float> narrow;
    std::vector<double> wide;
    std::vector<std::string> texts;
    Oddly oddly;
    bool operator==(const Sample&) const = default;
};

const Sample sample{-1'234'567,
                    true,
                    {1.5F, -0.1F, 1e-45F, 3.4028235e38F, std::bit_cast<float>(0xFF800000U)},
                    {1234.5678, 5e-324, 1.7976931348623157e308},
                    {"", " ", " <a> &amp; ", "\r\n\t", std::string("\0%41\xFF", 5), "caf\xC3\xA9"},
                    {1, 2}};

template <class Output>
std::string saved() {
    World world;
    world.spawn(sample);
    std::ostringstream file;
    {
        Output archive(file);
        archive(cereal::make_nvp("wave", 3));
        triptych::save<Sample>(world, archive);
    }
    return file.str();
}

// Whether it loads the sample, or else is no save at all.
template <class Input>
bool loads(const std::string& text, bool hasWave = true) {
    std::istringstream file(text);
    Input archive(file);
    int wave = 0;
    if (hasWave) archive(CEREAL_NVP(wave));
    World world;
    try {
        triptych::load<Sample>(world, archive);
    } catch (const LoadError& error) {
        expect(error.cause() == LoadError::Cause::NotASave, error.what());
        return false;
    }
    expect(*world.entityAt(0).get<Sample>() == sample, "the values come back");
    return true;
}

}  // namespace

int main() {
    using cereal::JSONInputArchive;
    using cereal::XMLInputArchive;
    std::locale::global(std::locale(std::locale::classic(), new Grouped));

    expect(loads<XMLInputArchive>(saved<cereal::XMLOutputArchive>()), "XML loads");
    expect(!loads<XMLInputArchive>("<cereal></cereal>", false), "an empty root is refused");
    expect(!loads<XMLInputArchive>("<cereal><wave>3</wave></cereal>"), "other XML is refused");

    std::string json = saved<cereal::JSONOutputArchive>();
    expect(loads<JSONInputArchive>(json), "JSON loads");
    expect(json.find('\xFF') == std::string::npos, "JSON is valid UTF-8");
    json.erase(json.find("\"wave\": 3,"), 10);
    json.insert(json.rfind('}'), ", \"wave\": 3");
    expect(loads<JSONInputArchive>(json), "JSON loads with its keys sorted");
    expect(!loads<JSONInputArchive>(R"({"value0": 1, "value1": {}, "wave": 3})"),
           "other JSON is refused");
}
