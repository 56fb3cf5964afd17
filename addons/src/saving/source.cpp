#include <triptych/addons/saving/source.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "names.hpp"

namespace triptych::detail::saving {

const char* Arguments::nameOfMemberAt(const void* address, std::string_view (*type)()) const {
    for (const Member& member : members) {
        if (member.address == address && member.type() == type()) return member.name;
    }
    return nullptr;
}

// A name that the save lacks takes the next value, which has been renamed. If that is wrong, the
// function goes on to ask for more than there is.
const Part& Arguments::find(const char* name) {
    if (source_.format1 != nullptr) refuseMore();
    if (!search_) startSearch();
    const std::span<const Part> parts = saved_->parts;
    const auto named =
        search_->untaken.find(name != nullptr ? oldNameOf(name) : std::string_view());
    std::size_t place = parts.size();
    if (name != nullptr && named != search_->untaken.end()) {
        std::vector<std::size_t>& places = named->second;
        while (!places.empty() && search_->taken[places.back()]) places.pop_back();
        if (!places.empty()) place = places.back();
    } else {
        while (next_ != parts.size() &&
               (search_->taken[next_] || source_.matcher.drops(owner_, parts[next_].name))) {
            ++next_;
        }
        place = next_;
    }
    if (place == parts.size()) refuseMore();
    search_->taken[place] = true;
    source_.bytes.left = search_->starts[place];
    return parts[place];
}

std::string_view Arguments::oldNameOf(std::string_view name) const {
    if (search_->untaken.contains(name)) return name;
    for (const Hint& hint : source_.matcher.hintsFor(owner_)) {
        if (hint.now == name && search_->untaken.contains(hint.old)) return hint.old;
    }
    return name;
}

void Arguments::startSearch() {
    search_ = std::make_unique<Search>();
    for (std::size_t n = 0; n != saved_->parts.size(); ++n) {
        const Part& part = saved_->parts[n];
        search_->taken.push_back(n < next_);
        search_->starts.push_back(source_.bytes.left);
        if (!part.name.empty()) search_->untaken[part.name].push_back(n);
        if (n >= next_) source_.skip(*part.shape);
    }
    search_->starts.push_back(source_.bytes.left);
    for (auto& [name, places] : search_->untaken) std::ranges::reverse(places);
}

void Arguments::finishSlowly() {
    const auto refuseFewer = [&] {
        refuseChanged(owner_,
                      fmt::format("reads less than the save has, which is {}", describe(*saved_)));
    };
    if (source_.format1 != nullptr) refuseFewer();
    if (!search_) startSearch();
    for (std::size_t n = 0; n != saved_->parts.size(); ++n) {
        const std::string_view name = saved_->parts[n].name;
        if (search_->taken[n] || source_.matcher.drops(owner_, name)) continue;
        if (name.empty()) refuseFewer();
        const std::string member = fmt::format("{}.{}", nameOf(owner_), name);
        refuse(LoadError::Cause::OtherTypes,
               fmt::format("the save has {}, which the type's own function does not read", member),
               dropOrRename(member));
    }
    source_.bytes.left = search_->starts.back();
}

void Arguments::refuseMore() const {
    refuseChanged(
        owner_, fmt::format("reads more values than the save has, which is {}", describe(*saved_)));
}

void Arguments::refuseLength() const {
    damagedUnless(source_.format1 == nullptr, "binary data has the wrong length");
    refuseChanged(owner_, "reads binary data of another length than it saved");
}

void refuseNewer(const Shape& type) {
    refuse(LoadError::Cause::Newer,
           fmt::format("the stream has a newer version of {}", nameOf(type)),
           "load it with the program that saved it");
}

void refuseChanged(const Shape& type, std::string_view how) {
    refuse(LoadError::Cause::OtherTypes, fmt::format("{} {}", nameOf(type), how), useAVersion);
}

void refuseLongText(const Shape& owner, std::size_t size, std::size_t capacity) {
    refuse(LoadError::Cause::OtherTypes,
           fmt::format("{} has a saved text of {} bytes, which does not fit a FixedString<{}>",
                       nameOf(owner), size, capacity + 1),
           "make it as long as it was, or a std::string");
}

}  // namespace triptych::detail::saving
