// Output and Input carry numbers and texts, in nested groups, to and from an archive. They hide the
// archive's type, so that the rest is compiled once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <triptych/addons/saving/bytes.hpp>

namespace triptych::detail::saving {

// Each step can be undone, so no change of one word can leave the sum as it was.
class Checksum {
public:
    void add(std::uint64_t word) {
        sum_ = (sum_ ^ word) * 0x9E3779B97F4A7C15U;
        sum_ = (sum_ ^ (sum_ >> 32)) + 1;
    }
    [[nodiscard]] std::uint64_t value() const { return sum_; }

private:
    std::uint64_t sum_ = 0;
};

class Channel {
public:
    Channel() = default;
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    virtual ~Channel() = default;

    // Whether the archive has named, nested nodes. If not, it holds values one after another.
    [[nodiscard]] virtual bool isTree() const = 0;

    // Of the next value, if that is a member of an Object.
    void name(const char* name) { name_ = name; }

protected:
    const char* takeName() { return std::exchange(name_, nullptr); }

private:
    const char* name_ = nullptr;
};

class Output : public Channel {
public:
    virtual void number(Kind kind, std::uint64_t bits) = 0;

    // These are asked only of a tree.
    virtual void text(std::string_view /*text*/) {}
    virtual void open(Group /*group*/, std::size_t /*size*/) {}
    virtual void close() {}
};

// Format 1 is read straight from here, so this also keeps its checksum, of every value that passes.
class Input : public Channel {
public:
    std::uint64_t number(Kind kind) {
        const std::uint64_t bits = getNumber(kind);
        damagedUnless(kind != Kind::Boolean || bits <= 1, "a bool is neither true nor false");
        sum_.add(static_cast<std::uint64_t>(kind));
        sum_.add(bits);
        return bits;
    }

    std::string text() {
        std::string text = getText();
        sum_.add(text.size());
        for (const char letter : text) sum_.add(toBits(letter));
        return text;
    }

    // Returns the size that a List claims. Allocate nothing on its word.
    std::size_t open(Group group, std::size_t size = 0) {
        damagedUnless(++depth_ <= maxDepth, "its values are nested too deeply");
        const std::size_t found = getOpen(group, size);
        damagedUnless(group != Group::Tuple || found == size,
                      "a value has the wrong number of parts");
        if (group == Group::List) sum_.add(found);
        return found;
    }

    void close() {
        --depth_;
        getClose();
    }

    // In format 1, vouches for everything that has been read.
    void checksum(const char* member) {
        name(member);
        damagedUnless(getNumber(Kind::U64) == sum_.value(),
                      "its checksum does not match its values");
    }

private:
    virtual std::uint64_t getNumber(Kind kind) = 0;
    virtual std::string getText() = 0;
    virtual std::size_t getOpen(Group group, std::size_t size) = 0;
    virtual void getClose() = 0;

    Checksum sum_;
    std::size_t depth_ = 0;
};

// Runs a call on the archive, and calls failed(why) if that fails. An archive that cannot throw
// shows failure as a stream does, by converting to false.
template <class Archive, class F, class Failed>
void attemptOn([[maybe_unused]] const Archive& archive, F call, [[maybe_unused]] Failed failed) {
#ifdef __cpp_exceptions
    try {
        call();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        return failed(std::string(": ") += error.what());
    }
#else
    call();
#endif
    if constexpr (std::is_constructible_v<bool, const Archive&>) {
        if (!static_cast<bool>(archive)) failed(std::string());
    }
}

}  // namespace triptych::detail::saving
