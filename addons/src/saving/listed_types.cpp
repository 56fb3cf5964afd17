#include "listed_types.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <triptych/addons/saving/listed.hpp>

#include "names.hpp"
#include "shapes.hpp"

namespace triptych::detail::saving {
namespace {

bool hasSavedName(const ListedType& type) { return type.savedName != bareName(type.typeName); }

template <class Saved>
std::vector<Named> namesInSave(const std::vector<Saved>& saved) {
    std::vector<Named> names;
    names.reserve(saved.size());
    for (const Saved& type : saved) names.push_back({type.name, int(roleNamed(type.role))});
    return names;
}

// As short as will tell it from the others.
std::string shortestName(const std::vector<Named>& names, std::size_t place) {
    std::string name = shortened(names[place].name);
    const auto namesakes = std::ranges::count_if(
        names, [&](const Named& other) { return isCalled(other.name, name); });
    return namesakes == 1 ? name : names[place].name;
}

bool isDropped(const TypeList& list, const Named& saved) {
    return std::ranges::any_of(list.hints, [&](const Hint& hint) {
        return hint.now.empty() && isCalled(saved.name, hint.old);
    });
}

// Format 1's own rule: the same list, where two types of one shape have not traded places.
bool isSameList(const std::vector<TypeInFormat1>& saved, const TypeList& list, Source& source) {
    if (saved.size() != list.asGiven.size()) return false;
    const auto listed = [&](std::size_t place) { return list.types[list.asGiven[place]]; };
    const auto fits = [&](std::size_t old, std::size_t now) {
        const Shape& wanted = *listed(now).shape;
        return roleNamed(saved[old].role) == listed(now).role &&
               source.matcher.fits(parseFormat1(saved[old].shape, wanted, source.shapes), wanted);
    };
    for (std::size_t place = 0; place != saved.size(); ++place) {
        if (!fits(place, place)) return false;
        if (saved[place].name == listed(place).savedName) continue;
        for (std::size_t other = 0; other != saved.size(); ++other) {
            const std::string_view name = listed(other).savedName;
            if (name == saved[place].name && name != saved[other].name && fits(place, other)) {
                return false;
            }
        }
    }
    return true;
}

[[noreturn]] void refuseFormat1(const std::vector<TypeInFormat1>& saved, std::size_t place) {
    std::string names;
    for (const TypeInFormat1& type : saved) names.append(names.empty() ? "" : ", ") += type.name;
    const TypeInFormat1& type = saved[place];
    refuse(LoadError::Cause::OtherTypes,
           fmt::format("the stream has format 1, and the {} {}{}, which no listed type matches",
                       type.role, type.name, type.shape),
           fmt::format("load it with the types that it was saved with, <{}>, and save it again",
                       names));
}

}  // namespace

std::string_view nameOf(Role role) {
    if (role == Role::Component) return "component";
    return role == Role::Resource ? "resource" : "relation";
}

Role roleNamed(std::string_view name) {
    if (name == nameOf(Role::Component)) return Role::Component;
    if (name == nameOf(Role::Resource)) return Role::Resource;
    damagedUnless(name == nameOf(Role::Relation), "a type has no known role");
    return Role::Relation;
}

// A savedName also stands for two renamings: from a type that had that name, and from the type's
// own name, before it was given this one.
Matcher matcherFor(const TypeList& list) {
    std::vector<Hint> hints = list.hints;
    for (const ListedType& type : list.types) {
        if (!hasSavedName(type)) continue;
        hints.push_back({type.savedName, type.savedName});
        hints.push_back({type.savedName, type.typeName});
        hints.push_back({type.typeName, type.savedName});
    }
    Matcher matcher(std::move(hints));
    for (const ListedType& type : list.types) {
        if (type.shape != nullptr) matcher.notePresent(*type.shape);
    }
    return matcher;
}

std::string nameInSave(const ListedType& type) {
    return hasSavedName(type) ? std::string(type.savedName) : storedName(type.typeName);
}

Sections matchTypes(const std::vector<TypeInSave>& saved, const TypeList& list, Source& source) {
    const std::vector<Named> old = namesInSave(saved);
    std::vector<Named> now;
    now.reserve(list.types.size());
    for (const ListedType& type : list.types) now.push_back({nameInSave(type), int(type.role)});
    const auto likenessOf = [&](std::size_t place, std::size_t target) {
        const Shape* const wanted = list.types[target].shape;
        if (wanted == nullptr) return Likeness::Unlike;
        return source.matcher.likenessOf(source.shapes.at(saved[place].shape), *wanted);
    };
    const Targets targets = pairByName(old, now, source.matcher.hints(), likenessOf);

    Sections sections;
    for (std::size_t place = 0; place != saved.size(); ++place) {
        const Shape& shape = source.shapes.at(saved[place].shape);
        std::size_t target = targets[place];
        if (target == unpaired) {
            std::vector<std::string> candidates;
            for (std::size_t n = 0; n != now.size(); ++n) {
                const bool isFree =
                    std::ranges::count(targets, n) == 0 && now[n].group == old[place].group;
                if (isFree && likenessOf(place, n) != Likeness::Unlike) {
                    candidates.push_back(shortestName(now, n));
                }
            }
            const std::string name = shortestName(old, place);
            refuse(LoadError::Cause::OtherTypes,
                   fmt::format("the save has the {} {}, and the list has no certain match for it",
                               saved[place].role, name),
                   dropOrRename(name, candidates));
        }
        const Shape* const wanted = target != dropped ? list.types[target].shape : nullptr;
        if (wanted == nullptr ||
            (isDropped(list, old[place]) && source.matcher.isOtherType(shape, *wanted))) {
            target = dropped;
        } else if (list.types[target].role != Role::Relation) {
            source.matcher.targetsFor(shape, *wanted, *wanted);
        }
        sections.push_back({target, static_cast<Role>(old[place].group), &shape});
    }
    return sections;
}

// Beyond its own rule, a list that has grown or been reordered is matched by name.
Sections matchTypes(const std::vector<TypeInFormat1>& saved, const TypeList& list, Source& source) {
    Targets targets = list.asGiven;
    if (!isSameList(saved, list, source)) {
        std::vector<Named> now;
        now.reserve(list.types.size());
        for (const ListedType& type : list.types) {
            now.push_back({std::string(type.savedName), int(type.role)});
        }
        targets = pairByName(namesInSave(saved), now, list.hints,
                             [](auto, auto) { return Likeness::Unlike; });
    }
    Sections sections;
    for (std::size_t place = 0; place != saved.size(); ++place) {
        const std::size_t target = targets[place];
        if (target >= unpaired || list.types[target].shape == nullptr) refuseFormat1(saved, place);
        const ListedType& type = list.types[target];
        const Shape& shape = parseFormat1(saved[place].shape, *type.shape, source.shapes);
        if (!source.matcher.fits(shape, *type.shape)) refuseFormat1(saved, place);
        sections.push_back({target, type.role, &shape});
    }
    return sections;
}

void reportUnlisted(Role role, std::string_view typeName) {
    const std::string name = shortened(typeName);
    const std::string entry = role == Role::Relation ? fmt::format("Relation<{}>", name) : name;
    reportMisuse(
        {"save"},
        fmt::format("the World holds the {} {}, which the list lacks", nameOf(role), typeName),
        fmt::format("add {0} to the list, or Skipped<{0}> to leave it out", entry));
}

void TypeList::add(const Hint& hint) { hints.push_back(hint); }
void TypeList::add(const ListedType& type) { types.push_back(type); }
void TypeList::noteGiven(std::size_t place) { asGiven.push_back(place); }

}  // namespace triptych::detail::saving
