// A save as a whole, on its way to or from an archive: a head that names the types and gives their
// shapes, and a body with the entities and a section for each type. See docs/save-format.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <triptych/addons/saving/reader.hpp>
#include <triptych/addons/saving/saved_entities.hpp>
#include <triptych/addons/saving/writer.hpp>

namespace triptych::detail::saving {

enum class Role : std::uint8_t { Component, Resource, Relation };

// One of the program's types.
struct ListedType {
    Role role;
    std::string_view typeName;
    std::string_view savedName;
    const Shape* shape;  // of one value; null if it is Skipped
};

// The list given to `save` or `load`. Name is first among the types, whether it was given or not.
struct TypeList {
    std::vector<ListedType> types;
    std::vector<Hint> hints;
    std::vector<std::size_t> asGiven;  // places among the types, for format 1

    // In the library, so that no program compiles the growth of three vectors.
    void add(const Hint& hint);
    void add(const ListedType& type);
    void noteGiven(std::size_t place);
};

void writeLinks(Writer& writer, const SavedLinks& links);
void writeEntities(Writer& writer, const SavedEntities& entities);

// The writer holds the entities, and then a section for each type that is not Skipped.
void writeSave(Writer& writer, const TypeList& list, Output& out);

[[noreturn]] void reportUnlisted(Role role, std::string_view typeName);

// Its constructor reads and checks all that it can without making a value.
class OpenedSave {
public:
    OpenedSave(Input& in, const TypeList& list, void* world, std::string_view worldType);
    ~OpenedSave();
    OpenedSave(const OpenedSave&) = delete;
    OpenedSave& operator=(const OpenedSave&) = delete;

    struct Section {
        std::size_t target;  // a place among the listed types, or `dropped`
        Role role;
        const Shape* shape;
    };

    // Calls read(section) for each that is not dropped, with the reader at its start.
    template <class F>
    void readSections(F read) {
        for (const Section& section : sections) {
            if (!openSection(section)) continue;
            read(section);
            closeSection();
        }
        finish();
    }

    SavedLinks readLinks();

    [[nodiscard]] bool hasTimeStep() const { return source_.format1 == nullptr; }

private:
    void readFormat2(const TypeList& list);
    void startFormat1(const TypeList& list);
    bool openSection(const Section& section);
    void closeSection();
    void finish();

    template <class T>
    void readMember(const char* name, T& value);

    Input& in_;
    std::string body_;
    Source source_;

public:
    Reader reader;
    SavedEntities entities;
    std::vector<Section> sections;
};

}  // namespace triptych::detail::saving
