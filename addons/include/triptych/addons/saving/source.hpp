// Where the Reader gets its values, and their saved shapes: from bytes that have passed their
// checksum, or in format 1 straight from the archive, whose checksum comes afterwards.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <triptych/addons/saving/channel.hpp>
#include <triptych/addons/saving/matching.hpp>
#include <triptych/addons/saving/shape_table.hpp>

namespace triptych::detail::saving {

struct Source {
    // `kind` is the saved one, which has the size of a T.
    template <class T>
    T number(Kind kind = kindOf<T>()) {
        return format1 != nullptr ? fromBits<T>(format1->number(kind)) : bytes.number<T>();
    }

    // Good until the next call.
    std::string_view text() {
        return format1 != nullptr ? lastText = format1->text() : bytes.text();
    }

    std::size_t open(Group group, std::size_t size = 0) {
        return format1 != nullptr ? format1->open(group, size) : bytes.open(group, size);
    }
    void close() { format1 != nullptr ? format1->close() : bytes.close(); }

    // Opens a Record, or what a type's own function saved, and returns the shape of its parts.
    const Shape& openRecord(const Shape& saved) {
        const bool isOwn = saved.kind == Kind::Own;
        open(Group::Tuple, isOwn ? 1 : saved.parts.size());
        return *(isOwn ? &shapes.valuesAt(bytes.number<std::uint32_t>()) : &saved);
    }

    void skip(const Shape& saved) { shapes.skip(saved, bytes); }

    ByteReader bytes;
    Input* format1 = nullptr;
    SavedShapes shapes;
    Matcher matcher;
    std::string lastText;
};

// Hands a type's own function the saved values that it asks for: in order, except that one which
// it names is found by that name. It must take them all, and no more.
class Arguments {
public:
    // `saved` is a Record or Values, or null if format 1 does not say.
    Arguments(Source& source, const Shape* saved, const Shape& owner)
        : source_(source), saved_(saved), owner_(owner) {}

    // Moves the source to the value, and returns its saved shape.
    const Shape& take(const char* name, const Shape* wanted) {
        if (saved_ == nullptr) {
            source_.format1->name(name);
            return *wanted;
        }
        const Part& part = isNext(name) ? saved_->parts[next_++] : find(name);
        const bool isSameNumber =
            isNumber(wanted->kind) && part.shape->kind == wanted->kind && wanted->name == nullptr;
        if (!isSameNumber) source_.matcher.targetsFor(*part.shape, *wanted, owner_);
        return *part.shape;
    }

    [[nodiscard]] const Shape& owner() const { return owner_; }
    [[noreturn]] void refuseLength() const;  // of binary data

    // Moves the source past them all.
    void finish() {
        if (saved_ != nullptr && (search_ || next_ != saved_->parts.size())) finishSlowly();
    }

    // If an aggregate has been given a function since, that names its members by passing them.
    [[nodiscard]] const char* nameOfMemberAt(const void* address, std::string_view (*type)()) const;
    struct Member {
        const void* address;
        std::string_view (*type)();  // a member's first member has the same address
        const char* name;
    };
    std::vector<Member> members;

private:
    struct Search {
        std::vector<std::string_view> starts;  // of each part, and then the end
        std::vector<bool> taken;
        std::map<std::string_view, std::vector<std::size_t>> untaken;  // by name, the last first
    };

    [[nodiscard]] bool isNext(const char* name) const {
        if (search_ || next_ == saved_->parts.size()) return false;
        const std::string_view savedName = saved_->parts[next_].name;
        if (savedName.empty()) return true;
        return name != nullptr ? savedName == name : !source_.matcher.drops(owner_, savedName);
    }
    const Part& find(const char* name);
    [[nodiscard]] std::string_view oldNameOf(std::string_view name) const;
    void startSearch();
    void finishSlowly();
    [[noreturn]] void refuseMore() const;

    Source& source_;
    const Shape* saved_;
    const Shape& owner_;
    std::size_t next_ = 0;  // all before it are taken, or dropped
    std::unique_ptr<Search> search_;
};

[[noreturn]] void refuseNewer(const Shape& type);
[[noreturn]] void refuseChanged(const Shape& type, std::string_view how);
[[noreturn]] void refuseLongText(const Shape& owner, std::size_t size, std::size_t capacity);

}  // namespace triptych::detail::saving
