// The channel to an archive that holds values one after another, such as cereal's binary ones. All
// it asks is `archive(n)` for unsigned integers of 8, 16, 32 and 64 bits.
//
// It never hands over a string or a container, because the archive would allocate for whatever
// count it read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <triptych/addons/saving/channel.hpp>

namespace triptych::detail::saving {

template <class Archive>
class FlatOutput final : public Output {
public:
    explicit FlatOutput(Archive& archive) : archive_(archive) {}

    [[nodiscard]] bool isTree() const override { return false; }

    void number(Kind kind, std::uint64_t bits) override {
        withTypeOf(kind, [&](auto type) {
            auto narrowed = static_cast<BitsOf<decltype(type)>>(bits);
            archive_(narrowed);
        });
    }

private:
    Archive& archive_;
};

// Format 2 asks it only for numbers. In format 1 a group with nothing in it takes a byte.
template <class Archive>
class FlatInput final : public Input {
public:
    explicit FlatInput(Archive& archive) : archive_(archive) {}

    [[nodiscard]] bool isTree() const override { return false; }

private:
    template <class T>
    T get() {
        T bits = 0;
        attemptOn(
            archive_, [&] { archive_(bits); },
            [](const std::string& why) { refuseDamaged(std::string("it ends too soon") += why); });
        groupIsEmpty_ = false;
        return bits;
    }

    std::uint64_t getNumber(Kind kind) override {
        return withTypeOf(
            kind, [&](auto type) -> std::uint64_t { return get<BitsOf<decltype(type)>>(); });
    }

    std::string getText() override {
        std::string text;
        for (auto left = get<std::uint32_t>(); left != 0; --left) {
            text += static_cast<char>(get<std::uint8_t>());
        }
        return text;
    }

    std::size_t getOpen(Group group, std::size_t size) override {
        groupIsEmpty_ = true;
        return group == Group::List ? get<std::uint32_t>() : size;
    }

    void getClose() override {
        if (groupIsEmpty_) damagedUnless(get<std::uint8_t>() == 0, "an empty value is not empty");
    }

    Archive& archive_;
    bool groupIsEmpty_ = false;
};

}  // namespace triptych::detail::saving
