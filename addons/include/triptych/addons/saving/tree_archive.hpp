// The channel to an archive of named, nested nodes, such as cereal's JSON, which people can read.
//
// A checksum needs every value back exactly, and such archives round floats on request, and end a
// string at its first zero byte. Other JSON tools round large integers, and refuse NaN. So floats
// and 64-bit integers go in strings, and a text's awkward bytes are escaped. cereal's XML archive
// writes numbers as the global locale would, so there every number goes in a string.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <triptych/addons/saving/channel.hpp>

namespace cereal {
class XMLInputArchive;
class XMLOutputArchive;
}  // namespace cereal

namespace triptych::detail::saving {

template <class Archive>
concept TreeArchive = requires(Archive& archive) {
    archive.setNextName("");
    archive.startNode();
    archive.finishNode();
};

template <class Archive>
concept Xml = std::is_convertible_v<Archive*, cereal::XMLInputArchive*> ||
              std::is_convertible_v<Archive*, cereal::XMLOutputArchive*>;

// What the archive is given in place of a T.
template <class T, class Archive>
using Carrier = std::conditional_t<
    std::is_floating_point_v<T> || sizeof(T) == 8 || Xml<Archive>, std::string,
    std::conditional_t<std::is_same_v<T, bool>, bool,
                       std::conditional_t<std::is_signed_v<T>, std::int32_t, std::uint32_t>>>;

std::string numberAsText(Kind kind, std::uint64_t bits);
std::uint64_t numberInText(Kind kind, std::string_view text);
std::string escaped(std::string_view text);
std::string unescaped(std::string_view safe);

// Gives every member of an Object a name, so that their order in the stream does not matter.
template <class Archive, class Direction>
class Tree : public Direction {
public:
    explicit Tree(Archive& archive) : archive_(archive) {}

    [[nodiscard]] bool isTree() const override { return true; }

protected:
    void announce() {
        const char* name = this->takeName();
        if (nodes_.empty() || nodes_.back().group != Group::Object) return;
        lastName_ = name != nullptr ? name : "value";
        if (name == nullptr) lastName_ += std::to_string(nodes_.back().unnamed++);
        archive_.setNextName(lastName_.c_str());
    }

    struct Node {
        Group group;
        std::size_t unnamed = 0;
    };

    Archive& archive_;
    std::string lastName_;
    std::vector<Node> nodes_;
};

template <class Archive>
class TreeOutput final : public Tree<Archive, Output> {
public:
    using Tree<Archive, Output>::Tree;

    void number(Kind kind, std::uint64_t bits) override {
        withTypeOf(kind, [&]<class T>(T /*type*/) {
            if constexpr (std::is_same_v<Carrier<T, Archive>, std::string>) {
                this->put(numberAsText(kind, bits));
            } else {
                this->put(Carrier<T, Archive>{fromBits<T>(bits)});
            }
        });
    }

    void text(std::string_view text) override { put(escaped(text)); }

    void open(Group group, std::size_t /*size*/) override {
        this->announce();
        this->archive_.startNode();
        this->nodes_.push_back({group});
        if constexpr (requires { this->archive_.makeArray(); }) {
            if (group != Group::Object) this->archive_.makeArray();
        }
    }

    void close() override {
        this->nodes_.pop_back();
        this->archive_.finishNode();
    }

private:
    template <class T>
    void put(const T& value) {
        this->announce();
        this->archive_(value);
    }
};

template <class Archive>
class TreeInput final : public Tree<Archive, Input> {
public:
    using Tree<Archive, Input>::Tree;

private:
    template <class F>
    void attempt(F call) {
        attemptOn(this->archive_, call, [this](const std::string& why) { refuseHere(why); });
    }

    template <class F>
    bool succeedsOnArchive(F call) {
        bool succeeded = true;
        attemptOn(this->archive_, call, [&](const std::string& /*why*/) { succeeded = false; });
        return succeeded;
    }

    [[noreturn]] void refuseHere(const std::string& why) const {
        refuseDamaged(std::string("a value is missing or of the wrong type, near \"")
                          .append(this->lastName_)
                          .append("\"")
                          .append(why));
    }

    // The XML archive does not check that it has a next node before it goes there by position.
    [[nodiscard]] bool hasNext() const {
        if constexpr (Xml<Archive>) {
            const bool byName = !this->nodes_.empty() && this->nodes_.back().group == Group::Object;
            return byName || this->archive_.getNodeName() != nullptr;
        } else {
            return true;
        }
    }

    void goToNext() {
        if (!hasNext()) refuseHere({});
        this->announce();
    }

    template <class T>
    T get() {
        T value{};
        goToNext();
        attempt([&] { this->archive_(value); });
        return value;
    }

    // A save has no name unless the caller gave it one, and cereal then calls it value0, value1
    // and so on. A tool that sorts keys may have moved it past the caller's own values.
    void enterSave() {
        Archive& archive = this->archive_;
        if (hasNext() && enterIfSave() == Found::Save) return;
        for (std::size_t n = 0;; ++n) {
            const std::string name = std::string("value") += std::to_string(n);
            archive.setNextName(name.c_str());
            const Found found = enterIfSave();
            if (found == Found::Save) return;
            archive.setNextName(nullptr);
            const char* const here = archive.getNodeName();
            if (found == Found::NoGroup && (here == nullptr || here != name)) refuseNotASave();
        }
    }

    enum class Found { NoGroup, OtherGroup, Save };
    Found enterIfSave() {
        Archive& archive = this->archive_;
        if (!succeedsOnArchive([&] { archive.startNode(); })) return Found::NoGroup;
        Carrier<std::uint32_t, Archive> magic{};
        archive.setNextName("triptych");
        if (succeedsOnArchive([&] { archive(magic); })) return Found::Save;
        archive.finishNode();
        return Found::OtherGroup;
    }

    std::uint64_t getNumber(Kind kind) override {
        return withTypeOf(kind, [&]<class T>(T /*type*/) {
            const auto carrier = this->template get<Carrier<T, Archive>>();
            if constexpr (std::is_same_v<Carrier<T, Archive>, std::string>) {
                return numberInText(kind, carrier);
            } else {
                damagedUnless(static_cast<T>(carrier) == carrier, "a number is out of range");
                return toBits(static_cast<T>(carrier));
            }
        });
    }

    std::string getText() override { return unescaped(get<std::string>()); }

    std::size_t getOpen(Group group, std::size_t /*size*/) override {
        if constexpr (requires { this->archive_.getNodeName(); }) {
            if (this->nodes_.empty()) {
                enterSave();
                this->nodes_.push_back({group});
                return 0;
            }
        }
        std::uint64_t size = 0;
        goToNext();
        attempt([&] {
            this->archive_.startNode();
            if (group != Group::Object) this->archive_.loadSize(size);
        });
        this->nodes_.push_back({group});
        return size;
    }

    void getClose() override {
        this->nodes_.pop_back();
        attempt([&] { this->archive_.finishNode(); });
    }
};

}  // namespace triptych::detail::saving
