// Decides where each saved member goes in the program's types, which may have changed since.
// It refuses whatever would be lost or could be crossed, and says which line would settle it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <triptych/addons/saving/shape.hpp>

namespace triptych::detail::saving {

// A Dropped or a Renamed, from the list given to `load`.
struct Hint {
    std::string_view old;  // "Type" or "Type.member"
    std::string_view now;  // empty if it is dropped
};

// For each saved part, the place of the program's part that takes it, or `dropped`.
using Targets = std::vector<std::size_t>;
inline constexpr std::size_t dropped = ~std::size_t{0};

// How well a type of the program's would do for a saved one that has lost its name.
enum class Likeness : std::uint8_t { Unlike, SameShape, SameNames };

class Matcher {
public:
    explicit Matcher(std::vector<Hint> hints = {}) : hints_(std::move(hints)) {}

    // Notes the types in a shape of the program's. One that it still has was not renamed, so its
    // values are not read into another type, however alike that is.
    void notePresent(const Shape& wanted);

    // Refuses unless a value of the saved shape can be read as the wanted one. `owner` is the type
    // that holds it, for the message. The targets are empty unless it has named parts.
    const Targets& targetsFor(const Shape& saved, const Shape& wanted, const Shape& owner) {
        Recent& recent = recent_[reinterpret_cast<std::uintptr_t>(&saved) / 8 % recent_.size()];
        if (recent.saved != &saved || recent.wanted != &wanted) [[unlikely]] {
            recent = {&saved, &wanted, &findTargets(saved, wanted, owner)};
        }
        return *recent.targets;
    }

    bool fits(const Shape& saved, const Shape& wanted);
    bool isOtherType(const Shape& saved, const Shape& wanted);  // and not just short of a member
    Likeness likenessOf(const Shape& saved, const Shape& wanted);

    // Whether a hint drops that member of the program's type.
    [[nodiscard]] bool drops(const Shape& owner, std::string_view member) const;
    [[nodiscard]] std::span<const Hint> hints() const { return hints_; }
    [[nodiscard]] std::vector<Hint> hintsFor(const Shape& owner) const;

private:
    // With no remedy, it is that the two shapes differ, which the type that holds them explains.
    struct Problem {
        std::string why;
        std::string remedy;
    };
    struct Match {
        std::optional<Problem> problem;
        Targets targets;
    };
    struct Recent {
        const Shape* saved = nullptr;
        const Shape* wanted = nullptr;
        const Targets* targets = nullptr;
    };

    const Targets& findTargets(const Shape& saved, const Shape& wanted, const Shape& owner);
    const Match& match(const Shape& saved, const Shape& wanted);
    [[nodiscard]] bool isStillAnother(const Shape& saved, const Shape& wanted) const;
    Match compare(const Shape& saved, const Shape& wanted);
    Match compareByPosition(const Shape& saved, const Shape& wanted);
    Match compareByName(const Shape& saved, const Shape& wanted);
    Problem withoutTarget(const Shape& saved, std::size_t place, const Shape& wanted,
                          const Targets& targets);
    static Problem withOtherType(const Part& old, const Shape& owner, const Shape& now);

    std::vector<Hint> hints_;
    std::map<const Shape*, std::string> present_;  // with their short names
    std::map<std::pair<const Shape*, const Shape*>, Match> matches_;
    std::array<Recent, 61> recent_{};  // because each value asks again
    std::size_t depth_ = 0;
};

}  // namespace triptych::detail::saving
