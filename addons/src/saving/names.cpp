#include "names.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <triptych/core/component/type_name.hpp>

namespace triptych::detail::saving {
namespace {

constexpr std::size_t mostQualifiers = 4;

using Places = std::vector<std::size_t>;

class Pairing {
public:
    Pairing(std::span<const Named> saved, std::span<const Named> wanted)
        : targets(saved.size(), unpaired),
          saved_(saved),
          wanted_(wanted),
          isTaken_(wanted.size()),
          isAmbiguous_(saved.size()) {}

    // A save that has the new name was written after the renaming, and its old name, if it has
    // that too, is now another's. One renaming can free a name for the next.
    void applyRenames(std::span<const Hint> hints) {
        for (bool progress = true; progress;) {
            progress = false;
            for (const Hint& hint : hints) progress = applyRename(hint) || progress;
        }
    }

    void applyDrops(std::span<const Hint> hints) {
        for (const Hint& hint : hints) {
            if (!hint.now.empty()) continue;
            const auto isFree = [&](std::size_t n) { return targets[n] == unpaired; };
            for (const std::size_t n : called(saved_, hint.old, isFree)) targets[n] = dropped;
        }
    }

    // Namesakes are paired in order, if both sides have as many.
    void pairEqualNames() {
        for (const auto& [key, both] : byName([](const std::string& name) { return name; })) {
            if (both.saved.size() != both.wanted.size()) continue;
            for (std::size_t n = 0; n != both.saved.size(); ++n)
                pair(both.saved[n], both.wanted[n]);
        }
    }

    void pairAcrossNamespaces() {
        isAmbiguous_.assign(saved_.size(), false);
        for (std::size_t qualifiers = mostQualifiers; qualifiers-- != 0;) {
            for (const auto& [key, both] :
                 byName([&](const std::string& name) { return shortened(name, qualifiers); })) {
                if (both.saved.size() == 1 && both.wanted.size() == 1) {
                    pair(both.saved[0], both.wanted[0]);
                } else if (qualifiers == 0 && !both.wanted.empty()) {
                    for (const std::size_t place : both.saved) isAmbiguous_[place] = true;
                }
            }
        }
    }

    // Those that could be each other must be as many on both sides, each in its place, and none
    // more like another.
    void pairInPlace(const LikenessOf& likenessOf) {
        const Targets byNames = targets;
        const auto couldBe = [&](std::size_t old, std::size_t now) {
            return targets[old] == unpaired && !isTaken_[now] && !isAmbiguous_[old] &&
                   saved_[old].group == wanted_[now].group &&
                   likenessOf(old, now) != Likeness::Unlike;
        };
        for (std::size_t first = 0; first != saved_.size(); ++first) {
            const Places now =
                placesWhere(wanted_.size(), [&](auto n) { return couldBe(first, n); });
            const Places old = placesWhere(saved_.size(), [&](auto n) {
                return std::ranges::any_of(now, [&](auto each) { return couldBe(n, each); });
            });
            bool fit = old.size() == now.size();
            for (std::size_t n = 0; fit && n != old.size(); ++n) {
                const auto isBetter = [&](std::size_t other) {
                    return likenessOf(old[n], other) > likenessOf(old[n], now[n]);
                };
                fit = couldBe(old[n], now[n]) && isInPlace(byNames, old[n], now[n]) &&
                      std::ranges::none_of(now, isBetter);
            }
            for (std::size_t n = 0; fit && n != old.size(); ++n) pair(old[n], now[n]);
        }
    }

    Targets targets;

private:
    struct Both {
        Places saved;
        Places wanted;
    };

    template <class Test>
    static Places placesWhere(std::size_t count, Test test) {
        Places places;
        for (std::size_t n = 0; n != count; ++n) {
            if (test(n)) places.push_back(n);
        }
        return places;
    }

    template <class KeyOf>
    [[nodiscard]] std::map<std::pair<int, std::string>, Both> byName(KeyOf keyOf) const {
        std::map<std::pair<int, std::string>, Both> groups;
        for (std::size_t n = 0; n != saved_.size(); ++n) {
            if (targets[n] != unpaired) continue;
            groups[{saved_[n].group, keyOf(saved_[n].name)}].saved.push_back(n);
        }
        for (std::size_t n = 0; n != wanted_.size(); ++n) {
            if (!isTaken_[n])
                groups[{wanted_[n].group, keyOf(wanted_[n].name)}].wanted.push_back(n);
        }
        return groups;
    }

    // Those that have exactly that name, if any has.
    template <class IsFree>
    static Places called(std::span<const Named> all, std::string_view name, IsFree isFree) {
        Places exact =
            placesWhere(all.size(), [&](auto n) { return isFree(n) && all[n].name == name; });
        if (!exact.empty()) return exact;
        return placesWhere(all.size(),
                           [&](auto n) { return isFree(n) && isCalled(all[n].name, name); });
    }

    bool applyRename(const Hint& hint) {
        if (hint.now.empty()) return false;
        for (const std::size_t now :
             called(wanted_, hint.now, [&](auto n) { return !isTaken_[n]; })) {
            const auto isFree = [&](std::size_t n) {
                return targets[n] == unpaired && saved_[n].group == wanted_[now].group;
            };
            const Places old = called(saved_, hint.old, isFree);
            const Places later = called(saved_, hint.now, isFree);
            if (old.size() != 1 || (!later.empty() && later != old)) continue;
            pair(old[0], now);
            return true;
        }
        return false;
    }

    // At the same position, or between the same two that were paired by name.
    static bool isInPlace(const Targets& byNames, std::size_t old, std::size_t now) {
        bool isBetween = true;
        for (std::size_t n = 0; n != byNames.size(); ++n) {
            if (byNames[n] < unpaired) isBetween = isBetween && (n < old) == (byNames[n] < now);
        }
        return isBetween || old == now;
    }

    void pair(std::size_t old, std::size_t now) {
        targets[old] = now;
        isTaken_[now] = true;
    }

    std::span<const Named> saved_;
    std::span<const Named> wanted_;
    std::vector<bool> isTaken_;
    std::vector<bool> isAmbiguous_;
};

}  // namespace

std::string storedName(std::string_view typeName) {
    constexpr std::string_view world = "triptych::BasicWorld<";
    std::string name(typeName);
    for (std::size_t at = name.find(world); at != std::string::npos; at = name.find(world)) {
        std::size_t end = at + world.size();
        for (int depth = 1; depth != 0 && end != name.size(); ++end) {
            depth += static_cast<int>(name[end] == '<') - static_cast<int>(name[end] == '>');
        }
        name.replace(at, end - at, "triptych::World");
    }
    return name;
}

// From the end, so that a qualifier is known for one by the "::" that has just been passed.
std::string shortened(std::string_view name, std::size_t qualifiers) {
    std::string reversed;
    std::size_t passed = 0;
    while (!name.empty()) {
        if (!name.ends_with("::") || passed++ < qualifiers) {
            const std::size_t length = name.ends_with("::") ? 2 : 1;
            if (length == 1 && (name.back() == '<' || name.back() == ',')) passed = 0;
            reversed.append(length, name.back());
            name.remove_suffix(length);
            continue;
        }
        name.remove_suffix(2);
        for (int depth = 0; !name.empty(); name.remove_suffix(1)) {
            const char last = name.back();
            if (last == '>' || last == ')') {
                ++depth;
            } else if (depth != 0) {
                depth -= static_cast<int>(last == '<' || last == '(');
            } else if (!isWordCharacter(last)) {
                break;
            }
        }
    }
    return {reversed.rbegin(), reversed.rend()};
}

bool isNamed(const Shape& type) {
    return type.name != nullptr &&
           (isNumber(type.kind) || type.kind == Kind::Record || type.kind == Kind::Own);
}

std::string nameOf(const Shape& type) { return shortened(storedName(type.name())); }

bool isCalled(std::string_view name, std::string_view given) {
    const NormalizedName spelled(given);
    for (std::size_t qualifiers = 0; qualifiers != mostQualifiers; ++qualifiers) {
        if (shortened(name, qualifiers) == spelled.view()) return true;
    }
    return name == given || name == spelled.view();
}

Targets pairByName(std::span<const Named> saved, std::span<const Named> wanted,
                   std::span<const Hint> hints, const LikenessOf& likenessOf) {
    Pairing pairing(saved, wanted);
    pairing.applyRenames(hints);
    pairing.pairEqualNames();
    if (std::ranges::count(pairing.targets, unpaired) == 0) return pairing.targets;
    pairing.pairAcrossNamespaces();
    pairing.applyDrops(hints);
    pairing.pairAcrossNamespaces();  // a namesake may just have been dropped
    pairing.pairInPlace(likenessOf);
    return pairing.targets;
}

std::string dropOrRename(std::string_view old, const std::vector<std::string>& candidates) {
    std::string remedy = fmt::format(R"(to drop it, add Dropped<"{}"> to the list)", old);
    for (const std::string& now :
         candidates.empty() ? std::vector<std::string>{"NewName"} : candidates) {
        remedy += fmt::format(R"(; if it is now called {1}, add Renamed<"{0}", "{1}">)", old, now);
    }
    return remedy;
}

}  // namespace triptych::detail::saving
