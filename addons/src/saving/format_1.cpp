// Shapes as format 1 spelled them.
#include <charconv>

#include "shapes.hpp"

namespace triptych::detail::saving {
namespace {

// "(entity,[(f32,f32)],f32?,<i32,text>,3[bool],i64*1/1000s,^1)", where ^1 is the record that it is
// inside. A tuple is spelled as a record is, and does not count for ^, so only the program's type
// can tell them apart.
class Format1Parser {
public:
    Format1Parser(std::string_view text, SavedShapes& shapes) : left_(text), shapes_(shapes) {}

    // `wanted` is the program's shape in this place, or null if they have parted ways.
    const Shape& parse(const Shape* wanted) {
        damagedUnless(++depth_ <= maxDepth, "its shapes are nested too deeply");
        while (wanted != nullptr && wanted->plain != nullptr) wanted = wanted->plain;
        const Shape* shape = &parseWithoutSuffix(wanted);
        while (take("?")) shape = &shapes_.add(Kind::Optional, {{{}, shape}});
        --depth_;
        return *shape;
    }

private:
    const Shape& parseWithoutSuffix(const Shape* wanted) {
        while (wanted != nullptr && wanted->kind == Kind::Optional) wanted = &wanted->element();
        if (take("^")) {
            const std::uint64_t levels = number();
            if (levels == 0 || levels > records_.size())
                return shapes_.add(Kind::Values);  // fits none
            return *records_[records_.size() - levels];
        }
        if (take("(")) {
            const bool isTuple = wanted != nullptr && wanted->kind == Kind::Tuple;
            return parseParts(isTuple ? Kind::Tuple : Kind::Record, ")", wanted);
        }
        if (take("<")) return parseParts(Kind::Variant, ">", wanted);
        if (take("[")) return parseParts(Kind::Sequence, "]", wanted);
        if (take("{")) return parseParts(Kind::Set, "}", wanted);
        if (take("own")) return shapes_.add(Kind::Unversioned);
        if (take("versioned")) return shapes_.add(Kind::Versioned);
        for (auto kind = Kind::Boolean; kind <= Kind::Text;
             kind = Kind{std::uint8_t(int(kind) + 1)}) {
            if (take(nameOf(kind))) return withUnit(&shapes_.add(kind));
        }
        const std::uint64_t length = number();
        expect("[");
        Shape& array = parseParts(Kind::Array, "]", wanted);
        array.size = length;
        return array;
    }

    Shape& parseParts(Kind kind, std::string_view end, const Shape* wanted) {
        Shape& shape = shapes_.add(kind);
        shape.isOfFormat1 = true;
        if (kind == Kind::Record) records_.push_back(&shape);
        std::vector<Part> parts;
        while (!take(end)) {
            if (!parts.empty()) expect(",");
            const bool hasPart = wanted != nullptr && parts.size() < wanted->parts.size();
            parts.push_back({{}, &parse(hasPart ? wanted->parts[parts.size()].shape : nullptr)});
        }
        if (kind == Kind::Record) records_.pop_back();
        shapes_.setParts(shape, std::move(parts));
        damagedUnless(hasRightParts(shape), "a shape is malformed");
        return shape;
    }

    const Shape& withUnit(const Shape* count) {
        if (!take("*")) return *count;
        Shape& duration = shapes_.add(Kind::Duration, {{{}, count}});
        duration.size = number();
        expect("/");
        duration.per = number();
        expect("s");
        return duration;
    }

    bool take(std::string_view word) {
        const bool found = left_.starts_with(word);
        if (found) left_.remove_prefix(word.size());
        return found;
    }
    void expect(std::string_view word) { damagedUnless(take(word), "a shape is malformed"); }

    std::uint64_t number() {
        std::uint64_t value = 0;
        const char* const end = left_.data() + left_.size();
        const char* const stop = std::from_chars(end - left_.size(), end, value).ptr;
        damagedUnless(stop != end - left_.size(), "a shape is malformed");
        left_ = {stop, end};
        return value;
    }

    std::string_view left_;
    SavedShapes& shapes_;
    std::vector<const Shape*> records_;
    std::size_t depth_ = 0;
};

}  // namespace

const Shape& parseFormat1(std::string_view text, const Shape& wanted, SavedShapes& shapes) {
    return Format1Parser(text.empty() ? "()" : text, shapes).parse(&wanted);
}

}  // namespace triptych::detail::saving
