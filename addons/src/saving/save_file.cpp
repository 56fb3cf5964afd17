#include <triptych/addons/saving/save_file.hpp>

#include <deque>
#include <set>

#include <fmt/format.h>

#include "listed_types.hpp"
#include "names.hpp"
#include "shapes.hpp"

namespace triptych::detail::saving {
namespace {

constexpr std::uint32_t magic = 0x50495254;  // "TRIP", in little-endian bytes
constexpr std::uint32_t format = 2;

// The names of these members are part of the format.
struct Head {
    std::vector<TypeInSave> types;
    std::vector<StoredShape> shapes;
};

const Shape& sectionShape(Role role, const Shape& value, SavedShapes& shapes) {
    if (role == Role::Relation) return *shapeOf<SavedLinks>();
    if (role == Role::Resource) return shapes.add(Kind::Optional, {{{}, &value}});
    const Part index{"entity", &leaf<Kind::U32>};
    const Shape& entry =
        value.isEmptyRecord() ? *index.shape : shapes.add(Kind::Record, {index, {"value", &value}});
    return shapes.add(Kind::Sequence, {{{}, &entry}});
}

// The entities, and then each section under its type's name.
class BodyShape {
public:
    BodyShape(const std::vector<TypeInSave>& types, SavedShapes& shapes) {
        parts_.push_back({"entities", shapeOf<SavedEntities>()});
        for (const TypeInSave& type : types) {
            parts_.push_back({names_.emplace_back(shortened(type.name)),
                              &sectionShape(roleNamed(type.role), shapes.at(type.shape), shapes)});
        }
    }

    [[nodiscard]] Shape shape() const { return {Kind::Record, parts_}; }

private:
    std::deque<std::string> names_;
    std::vector<Part> parts_;
};

}  // namespace

void writeLinks(Writer& writer, const SavedLinks& links) { writer.write(links); }
void writeEntities(Writer& writer, const SavedEntities& entities) { writer.write(entities); }

void writeSave(Writer& writer, const TypeList& list, Output& out) {
    Head head;
    std::set<std::pair<Role, std::string>> names;
    for (const ListedType& type : list.types) {
        if (type.shape == nullptr) continue;
        head.types.push_back({std::string(nameOf(type.role)), nameInSave(type),
                              writer.shapes.numberOf(*type.shape)});
        if (!names.emplace(type.role, head.types.back().name).second) {
            reportMisuse({"save"},
                         fmt::format("two listed types are called {}", head.types.back().name),
                         "give one of them another triptych::savedName");
        }
    }
    head.shapes = std::move(writer.shapes.stored);
    Writer headWriter(nullptr);
    headWriter.write(head);
    SavedShapes shapes;
    shapes.assign(std::move(head.shapes));
    const BodyShape body(head.types, shapes);

    out.open(Group::Object, 0);
    out.name("triptych");
    out.number(Kind::U32, magic);
    out.name("format");
    out.number(Kind::U32, format);
    writeBlock(out, "head", headWriter.out.bytes, *shapeOf<Head>(), shapes);
    writeBlock(out, "body", writer.out.bytes, body.shape(), shapes);
    out.close();
}

OpenedSave::OpenedSave(Input& in, const TypeList& list, void* world, std::string_view worldType)
    : in_(in), reader(source_, world, worldType) {
    source_.matcher = matcherFor(list);
    in.open(Group::Object);
    in.name("triptych");
    if (in.number(Kind::U32) != magic) refuseNotASave();
    in.name("format");
    const std::uint64_t found = in.number(Kind::U32);
    if (found > format) {
        refuse(
            LoadError::Cause::Newer,
            fmt::format("the stream has format {}, and this release reads up to {}", found, format),
            "load it with a newer Triptych");
    }
    found == format ? readFormat2(list) : startFormat1(list);
}

OpenedSave::~OpenedSave() = default;

template <class T>
void OpenedSave::readMember(const char* name, T& value) {
    if (source_.format1 != nullptr) in_.name(name);
    reader.read(value, *shapeOf<T>());
}

void OpenedSave::readFormat2(const TypeList& list) {
    Head head;
    const std::string headBytes = readBlock(in_, "head", *shapeOf<Head>(), source_.shapes);
    source_.bytes = ByteReader(headBytes);
    readMember("head", head);
    source_.shapes.assign(std::move(head.shapes));

    const BodyShape body(head.types, source_.shapes);
    body_ = readBlock(in_, "body", body.shape(), source_.shapes);
    in_.close();
    sections = matchTypes(head.types, list, source_);
    source_.bytes = ByteReader(body_);
    readMember("entities", entities);
}

void OpenedSave::startFormat1(const TypeList& list) {
    source_.format1 = &in_;
    std::vector<TypeInFormat1> types;
    readMember("types", types);
    in_.checksum("typesCheck");
    sections = matchTypes(types, list, source_);

    in_.name("entities");
    in_.open(Group::Object);
    readMember("versions", entities.versions);
    readMember("free", entities.free);
    readMember("retired", entities.retired);
    readMember("doomed", entities.doomed);
    readMember("disabled", entities.disabled);
    readMember("destroy", entities.destroy);
    readMember("children", entities.children);
    readMember("parents", entities.parents);
    in_.checksum("check");
    in_.close();

    in_.name("sections");
    in_.open(Group::Tuple, sections.size());
}

bool OpenedSave::openSection(const Section& section) {
    if (section.target == dropped) {
        source_.skip(sectionShape(section.role, *section.shape, source_.shapes));
    } else if (source_.format1 != nullptr) {
        in_.open(Group::Object);
        in_.name("values");
    }
    return section.target != dropped;
}

void OpenedSave::closeSection() {
    if (source_.format1 == nullptr) return;
    in_.checksum("check");
    in_.close();
}

void OpenedSave::finish() {
    damagedUnless(source_.bytes.left.empty(), "it has more than its types account for");
    if (source_.format1 == nullptr) return;
    in_.close();
    in_.close();
}

SavedLinks OpenedSave::readLinks() {
    SavedLinks links;
    readMember("targets", links.targets);
    readMember("sources", links.sources);
    requireSameLinks(links);
    return links;
}

}  // namespace triptych::detail::saving
