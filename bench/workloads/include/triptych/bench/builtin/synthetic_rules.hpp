// What the factors of a sweep mean, with no ECS in sight.
#pragma once

#include <triptych/bench/basics.hpp>
#include <triptych/bench/builtin/scenario.hpp>
#include <triptych/soa/fields.hpp>

namespace triptych::bench::builtin {

template <std::size_t Bytes>
struct Crate {
    float age;
    std::array<std::byte, Bytes> payload;
};

}  // namespace triptych::bench::builtin

/// dod keeps a struct with an array whole unless told otherwise, and a sweep is about splitting.
template <std::size_t Bytes>
inline constexpr bool soa::split_anyway<triptych::bench::builtin::Crate<Bytes>> = true;

namespace triptych::bench::builtin {

/// Each value is a type or a loop of its own, so these are all that `payload` and `fields` can be.
inline constexpr std::array<std::size_t, 4> payloadSizes{16, 64, 256, 1024};
inline constexpr std::array<std::size_t, 5> fieldCounts{1, 2, 4, 8, 16};

/// Calls `f` with `value` as a compile-time constant, if it is one of Choices.
template <const auto& Choices, class F>
void withConstant(std::size_t value, F&& f) {
    forEachNumber<Choices.size()>([&](auto i) {
        if (Choices[i] == value) f(std::integral_constant<std::size_t, Choices[i]>{});
    });
}

template <std::size_t Count>
void bumpFields(Wide& wide) {
    constexpr std::array fields{&Wide::f0,  &Wide::f1,  &Wide::f2,  &Wide::f3,
                                &Wide::f4,  &Wide::f5,  &Wide::f6,  &Wide::f7,
                                &Wide::f8,  &Wide::f9,  &Wide::f10, &Wide::f11,
                                &Wide::f12, &Wide::f13, &Wide::f14, &Wide::f15};
    forEachNumber<Count>([&](auto i) {
        constexpr float Wide::* field = fields[i];
        wide.*field += 1;
    });
}

/// How many entities that do not match come before the match with this number.
inline std::size_t bystandersBefore(std::size_t number, const Params& params) {
    const auto upTo = [&](std::size_t matches) { return matches * 100 / params.match; };
    return upTo(number + 1) - upTo(number) - 1;
}

/// Picks the entities that gain or lose their Boost: `churn` percent a step, in shuffled turn.
class Churn {
public:
    explicit Churn(const Params& params)
        : perStep_(params.entities * params.churn / 100), turns_(params.entities) {
        Random random(params.seed);
        std::iota(turns_.begin(), turns_.end(), 0U);
        shuffle(turns_, random);
    }

    /// Calls `change(number, gains)` for each of this step's entities.
    template <class Change>
    void step(Change&& change) {
        for (std::size_t i = 0; i < perStep_; ++i) {
            change(turns_[next_], gaining_);
            if (++next_ < turns_.size()) continue;
            next_ = 0;
            gaining_ = !gaining_;
        }
    }

private:
    std::size_t perStep_;
    std::vector<std::uint32_t> turns_;
    std::size_t next_ = 0;
    bool gaining_ = true;
};

}  // namespace triptych::bench::builtin
