#include <triptych/addons/saving/matching.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <triptych/addons/saving/load_error.hpp>

#include "names.hpp"

namespace triptych::detail::saving {
namespace {

bool hasOwnFunction(Kind kind) {
    return kind == Kind::Own || kind == Kind::Unversioned || kind == Kind::Versioned;
}

std::vector<Named> namesOf(const Shape& shape) {
    std::vector<Named> names;
    for (const Part& part : shape.parts) names.push_back({storedName(part.name)});
    return names;
}

}  // namespace

bool Matcher::fits(const Shape& saved, const Shape& wanted) {
    return !match(saved, wanted).problem;
}

bool Matcher::isOtherType(const Shape& saved, const Shape& wanted) {
    const std::optional<Problem>& problem = match(saved, wanted).problem;
    return problem && problem->remedy.empty();
}

// What has gained members must have kept the names of the others.
Likeness Matcher::likenessOf(const Shape& saved, const Shape& wanted) {
    if (hasOwnFunction(saved.kind) != hasOwnFunction(wanted.kind) || !fits(saved, wanted)) {
        return Likeness::Unlike;
    }
    if (saved.kind != Kind::Record) return Likeness::SameShape;
    const Targets& targets = match(saved, wanted).targets;
    bool keepsNames = !targets.empty();
    for (std::size_t n = 0; n != targets.size() && keepsNames; ++n) {
        keepsNames = targets[n] == dropped || wanted.parts[targets[n]].name == saved.parts[n].name;
    }
    if (keepsNames) return Likeness::SameNames;
    return saved.parts.size() == wanted.parts.size() ? Likeness::SameShape : Likeness::Unlike;
}

void Matcher::notePresent(const Shape& wanted) {
    if (!present_.emplace(&wanted, isNamed(wanted) ? nameOf(wanted) : "").second) return;
    for (const Part& part : wanted.parts) notePresent(*part.shape);
}

bool Matcher::isStillAnother(const Shape& saved, const Shape& wanted) const {
    if (saved.savedType.empty() || !isNamed(wanted) || saved.savedType == nameOf(wanted)) {
        return false;
    }
    const auto isIt = [&](const auto& entry) { return entry.second == saved.savedType; };
    const auto saysSo = [&](const Hint& hint) {
        return shortened(hint.old) == saved.savedType &&
               isCalled(storedName(wanted.name()), hint.now);
    };
    return std::ranges::any_of(present_, isIt) && std::ranges::none_of(hints_, saysSo);
}

bool Matcher::drops(const Shape& owner, std::string_view member) const {
    return !hints_.empty() && std::ranges::any_of(hintsFor(owner), [&](const Hint& hint) {
        return hint.now.empty() && hint.old == member;
    });
}

// Those about its members, without the type's name. A variant's alternatives are types.
std::vector<Hint> Matcher::hintsFor(const Shape& owner) const {
    if (owner.kind == Kind::Variant) return hints_;
    std::vector<Hint> found;
    for (const Hint& hint : hints_) {
        const std::size_t dot = hint.old.find('.');
        if (dot == std::string_view::npos) continue;
        const std::string_view type = hint.old.substr(0, dot);
        if (!isCalled(storedName(owner.name()), type)) continue;
        const bool repeatsType = hint.now.starts_with(hint.old.substr(0, dot + 1));
        found.push_back({hint.old.substr(dot + 1), hint.now.substr(repeatsType ? dot + 1 : 0)});
    }
    return found;
}

const Targets& Matcher::findTargets(const Shape& saved, const Shape& wanted, const Shape& owner) {
    const Match& found = match(saved, wanted);
    if (!found.problem) return found.targets;
    if (!found.problem->remedy.empty()) {
        refuse(LoadError::Cause::OtherTypes, found.problem->why, found.problem->remedy);
    }
    refuse(LoadError::Cause::OtherTypes,
           fmt::format("{} has {} in the save, and {} now", nameOf(owner), describe(saved),
                       describe(wanted)),
           useAVersion);
}

// A pair that is still being compared counts as fitting, which ends a cycle.
auto Matcher::match(const Shape& saved, const Shape& wanted) -> const Match& {
    const auto [entry, isNew] = matches_.try_emplace({&saved, &wanted});
    if (isNew) {
        damagedUnless(++depth_ <= maxDepth, "its shapes are nested too deeply");
        entry->second = compare(saved, wanted);
        --depth_;
    }
    return entry->second;
}

// What an own function saved, or is to be given, is checked for each value as it is read.
auto Matcher::compare(const Shape& saved, const Shape& wanted) -> Match {
    if (&saved == &wanted) {
        Targets same(saved.parts.size());
        for (std::size_t n = 0; n != same.size(); ++n) same[n] = n;
        return {{}, same};
    }
    if (isStillAnother(saved, wanted)) return {Problem{}, {}};
    const bool isOwn = wanted.kind == Kind::Own;
    if (isOwn && hasOwnFunction(saved.kind)) return {};
    if (isOwn && saved.kind == Kind::Record && wanted.readsRecords && wanted.plain == nullptr) {
        return {};
    }
    if (wanted.kind == Kind::Record && saved.kind == Kind::Own) return {};
    if (wanted.kind == Kind::Record && saved.kind == Kind::Values)
        return compareByName(saved, wanted);
    if (saved.kind != wanted.kind) {
        return wanted.plain != nullptr ? match(saved, *wanted.plain) : Match{Problem{}, {}};
    }
    const bool hasNames =
        (saved.kind == Kind::Record || saved.kind == Kind::Variant) && !saved.isOfFormat1;
    return hasNames ? compareByName(saved, wanted) : compareByPosition(saved, wanted);
}

auto Matcher::compareByPosition(const Shape& saved, const Shape& wanted) -> Match {
    if (saved.parts.size() != wanted.parts.size() || saved.size != wanted.size ||
        saved.per != wanted.per) {
        return {Problem{}, {}};
    }
    Match result;
    for (std::size_t n = 0; n != saved.parts.size() && !result.problem; ++n) {
        result.problem = match(*saved.parts[n].shape, *wanted.parts[n].shape).problem;
        result.targets.push_back(n);
    }
    return result;
}

auto Matcher::compareByName(const Shape& saved, const Shape& wanted) -> Match {
    const auto alike = [&](std::size_t old, std::size_t now) {
        return likenessOf(*saved.parts[old].shape, *wanted.parts[now].shape);
    };
    Match result{{}, pairByName(namesOf(saved), namesOf(wanted), hintsFor(wanted), alike)};
    for (std::size_t n = 0; n != saved.parts.size() && !result.problem; ++n) {
        std::size_t& target = result.targets[n];
        if (target == unpaired) {
            result.problem = withoutTarget(saved, n, wanted, result.targets);
        } else if (target != dropped) {
            const Part& old = saved.parts[n];
            result.problem = match(*old.shape, *wanted.parts[target].shape).problem;
            if (!result.problem || !result.problem->remedy.empty()) continue;
            if (drops(wanted, old.name)) {
                result.problem.reset();
                target = dropped;
            } else if (wanted.kind == Kind::Record) {
                result.problem = withOtherType(old, wanted, *wanted.parts[target].shape);
            }
        }
    }
    return result;
}

auto Matcher::withoutTarget(const Shape& saved, std::size_t place, const Shape& wanted,
                            const Targets& targets) -> Problem {
    const Part& old = saved.parts[place];
    const std::string owner = nameOf(wanted);
    if (old.name.empty()) {
        return {
            fmt::format("{} was saved as {}, and a bit-field or a value with no name is matched "
                        "only by its place",
                        owner, describe(saved)),
            "give the type a `serialize` with a savedVersion, and read version 0 as it was saved"};
    }
    std::vector<std::string> candidates;
    for (std::size_t n = 0; n != wanted.parts.size(); ++n) {
        if (std::ranges::count(targets, n) == 0 && fits(*old.shape, *wanted.parts[n].shape)) {
            candidates.push_back(shortened(storedName(wanted.parts[n].name)));
        }
    }
    if (wanted.kind == Kind::Variant) {
        return {fmt::format("the save has the alternative {}, and {} has no certain match for it",
                            old.name, owner),
                dropOrRename(old.name, candidates)};
    }
    return {fmt::format("the save has the member {0}.{1}, and {0} has no certain match for it",
                        owner, old.name),
            dropOrRename(fmt::format("{}.{}", owner, old.name), candidates)};
}

auto Matcher::withOtherType(const Part& old, const Shape& owner, const Shape& now) -> Problem {
    return {
        fmt::format("{}.{} is {} in the save, and {} now", nameOf(owner), old.name,
                    describe(*old.shape), describe(now)),
        fmt::format(R"(to drop the old value, add Dropped<"{0}.{1}"> to the list; to convert it, )"
                    "give {0} a `serialize` with a savedVersion, and read it as version 0",
                    nameOf(owner), old.name)};
}

}  // namespace triptych::detail::saving
