// Moves values between bytes and an archive, by their shapes alone.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <triptych/core/component/type_name.hpp>

#include "shapes.hpp"

namespace triptych::detail::saving {
namespace {

constexpr const char* shapeKey = "shape";

// A part's name as a key of JSON or a tag of XML, which must be a name, and differ from the others.
std::vector<std::string> keysOf(const Shape& shape) {
    std::vector<std::string> keys;
    std::set<std::string> used;
    if (shape.kind == Kind::Values) used.insert(shapeKey);
    std::size_t unnamed = 0;
    for (const Part& part : shape.parts) {
        std::string key =
            part.name.empty() ? fmt::format("value{}", unnamed++) : std::string(part.name);
        for (char& letter : key) {
            if (letter == '$' || (letter != '.' && !isWordCharacter(letter))) letter = '_';
        }
        if (isDigit(key.front()) || key.front() == '.') key = fmt::format("_{}", key);
        while (!used.insert(key).second) key += fmt::format("_{}", keys.size());
        keys.push_back(std::move(key));
    }
    return keys;
}

struct Nowhere {
    static void number(Kind /*kind*/, std::uint64_t /*bits*/) {}
    static void text(std::string_view /*text*/) {}
    static void open(Group /*group*/, std::size_t /*size*/) {}
    static void close() {}
};

template <class From, class To>
class Copier {
public:
    Copier(From& from, To& to, const SavedShapes& shapes) : from_(from), to_(to), shapes_(shapes) {}

    void copy(const Shape& shape) {
        switch (shape.kind) {
            case Kind::Text:
                return to_.text(from_.text());
            case Kind::Duration:
                copyNumber(shape.element().kind);
                return;
            case Kind::Entity:
                open(Group::Tuple, 2);
                copyNumber(Kind::U32);
                copyNumber(Kind::U32);
                break;
            case Kind::Array:
                copyElements(shape, open(Group::Tuple, shape.size));
                break;
            case Kind::Sequence:
            case Kind::Set:
            case Kind::Optional:
                copyElements(shape, open(Group::List, 0));
                break;
            case Kind::Variant:
                copyAlternative(shape);
                break;
            case Kind::Tuple:
                open(Group::Tuple, shape.parts.size());
                for (const Part& part : shape.parts) copy(*part.shape);
                break;
            case Kind::Record:
            case Kind::Compared:
                open(Group::Object, shape.parts.size());
                copyMembers(shape);
                break;
            case Kind::Own:
                open(Group::Object, 1);
                name(shapeKey);
                copyMembers(shapes_.valuesAt(copyNumber(Kind::U32)));
                break;
            default:
                copyNumber(shape.kind);
                return;
        }
        from_.close();
        to_.close();
    }

private:
    std::uint64_t copyNumber(Kind kind) {
        damagedUnless(isNumber(kind), "a value has the wrong kind of shape");
        const std::uint64_t bits = from_.number(kind);
        to_.number(kind, bits);
        return bits;
    }

    std::size_t open(Group group, std::size_t size) {
        const std::size_t found = from_.open(group, size);
        if (group == Group::List) size = found;
        to_.open(group, size);
        return size;
    }

    void copyElements(const Shape& shape, std::size_t count) {
        for (; count != 0; --count) copy(shape.element());
    }

    void copyAlternative(const Shape& variant) {
        open(Group::Tuple, 2);
        const std::uint64_t index = copyNumber(Kind::U32);
        damagedUnless(index < variant.parts.size(), "a variant has no such alternative");
        copy(*variant.parts[index].shape);
    }

    void copyMembers(const Shape& record) {
        const std::vector<std::string>* keys = nullptr;
        if constexpr (!std::is_same_v<To, Nowhere>) {
            const auto [entry, isNew] = keys_.try_emplace(&record);
            if (isNew) entry->second = keysOf(record);
            keys = &entry->second;
        }
        for (std::size_t n = 0; n != record.parts.size(); ++n) {
            if (keys != nullptr) name((*keys)[n].c_str());
            copy(*record.parts[n].shape);
        }
    }

    void name([[maybe_unused]] const char* key) {
        if constexpr (std::is_same_v<From, Input>) from_.name(key);
        if constexpr (std::is_same_v<To, Output>) to_.name(key);
    }

    From& from_;
    To& to_;
    const SavedShapes& shapes_;
    std::unordered_map<const Shape*, std::vector<std::string>> keys_;
};

// The last word is filled up with zeros.
template <class F>
void forEachWord(std::string_view bytes, F f) {
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) f(littleEndianAt<std::uint64_t>(bytes));
    char last[8] = {};
    if (bytes.copy(last, 8) != 0) f(littleEndianAt<std::uint64_t>({last, 8}));
}

std::uint64_t checksumOf(std::string_view bytes) {
    Checksum sum;
    sum.add(bytes.size());
    forEachWord(bytes, [&](std::uint64_t word) { sum.add(word); });
    return sum.value();
}

// The bytes grow as they are read, so a false length cannot exhaust memory.
std::string readWords(Input& in) {
    const std::uint64_t size = in.number(Kind::U64);
    std::string bytes;
    for (std::size_t filled = 0; filled < size; filled += 8) {
        const std::uint64_t more = std::min<std::uint64_t>(filled + 1, size - filled);
        if (filled == bytes.size()) bytes.resize(filled + (more + 7) / 8 * 8);
        putLittleEndian(&bytes[filled], in.number(Kind::U64));
    }
    damagedUnless(bytes.find_first_not_of('\0', size) == std::string::npos,
                  "its checksum does not match its values");
    bytes.resize(size);
    return bytes;
}

}  // namespace

void writeBlock(Output& out, const char* name, std::string_view bytes, const Shape& shape,
                const SavedShapes& shapes) {
    out.name(name);
    if (out.isTree()) {
        ByteReader from(bytes);
        Copier(from, out, shapes).copy(shape);
    } else {
        out.number(Kind::U64, bytes.size());
        forEachWord(bytes, [&](std::uint64_t word) { out.number(Kind::U64, word); });
    }
    const std::string checkName = fmt::format("{}Check", name);
    out.name(checkName.c_str());
    out.number(Kind::U64, checksumOf(bytes));
}

std::string readBlock(Input& in, const char* name, const Shape& shape, const SavedShapes& shapes) {
    ByteWriter to(maxDepth);  // which the archive's own limit keeps it under
    in.name(name);
    if (in.isTree()) {
        Copier(in, to, shapes).copy(shape);
    } else {
        to.bytes = readWords(in);
    }
    const std::string checkName = fmt::format("{}Check", name);
    in.name(checkName.c_str());
    damagedUnless(in.number(Kind::U64) == checksumOf(to.bytes),
                  "its checksum does not match its values");
    return std::move(to.bytes);
}

void SavedShapes::skip(const Shape& shape, ByteReader& from) const {
    Nowhere to;
    Copier(from, to, *this).copy(shape);
}

void ByteWriter::number(Kind kind, std::uint64_t bits) {
    withTypeOf(kind, [&]<class T>(T /*type*/) { number(static_cast<BitsOf<T>>(bits)); });
}

void ByteWriter::text(std::string_view text) {
    count(text.size());
    bytes += text;
}

void ByteWriter::open(Group group, std::size_t size) {
    if (++depth_ > limit_) {
        reportMisuse({"save"}, "a value is nested more than 512 levels deep",
                     "keep such a chain in a container");
    }
    if (group == Group::List) {
        count(size);
    } else if (size == 0) {
        bytes += '\0';
    }
}

void ByteWriter::count(std::size_t size) {
    if (size > UINT32_MAX) {
        reportMisuse({"save"}, "a container has more than 4,294,967,295 elements", "split it");
    }
    number(static_cast<std::uint32_t>(size));
}

std::uint64_t ByteReader::number(Kind kind) {
    return withTypeOf(kind, [&]<class T>(T /*type*/) { return toBits(number<T>()); });
}

}  // namespace triptych::detail::saving
