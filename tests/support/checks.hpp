// What every test needs, whatever it tests: ways to check misuse, and a value that audits its own
// lifetime. Nothing here depends on a World, so it is compiled once.
#pragma once

#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <triptych/core/misuse.hpp>

namespace testing {

// A borrowed `void()` callable. The suite passes hundreds of lambdas, once per backend, and a
// std::function for each costs seconds of compile time.
class Action {
public:
    // Implicit, so that a lambda can be passed as it is.
    template <class F>
    Action(const F& callable) : callable_(&callable), call_(&call<F>) {}

    void operator()() const { call_(callable_); }

private:
    template <class F>
    static void call(const void* self) {
        (*static_cast<const F*>(self))();
    }

    const void* callable_;
    void (*call_)(const void*);
};

// The same for a callable that must be kept. Copies share it.
template <class... Args>
class Callback {
public:
    template <class F>
    Callback(F callable)
        : callable_(share(new F(static_cast<F&&>(callable)), &end<F>)), call_(&call<F>) {}

    void operator()(Args... args) const { call_(callable_.get(), args...); }

private:
    static std::shared_ptr<void> share(void* made, void (*deleter)(void*)) {
        return {made, deleter};
    }
    template <class F>
    static void call(void* self, Args... args) {
        (*static_cast<F*>(self))(args...);
    }
    template <class F>
    static void end(void* self) {
        delete static_cast<F*>(self);
    }

    std::shared_ptr<void> callable_;
    void (*call_)(void*, Args...);
};

// What the tests' misuse handler throws.
struct MisuseError : std::logic_error {
    explicit MisuseError(const triptych::Misuse& reported)
        : std::logic_error(reported.message()), misuse(reported) {}
    triptych::Misuse misuse;
};

// What a test's own constructors, callbacks and systems throw.
struct UserError : std::runtime_error {
    UserError() : std::runtime_error("thrown by the test's own code") {}
};

// Fails the test unless `action` is misuse that has a remedy and whose message has every phrase.
void checkMisuse(std::initializer_list<std::string_view> phrases, Action action);

// The words in alphabetical order, for comparing results whose order is unspecified.
std::string sorted(std::vector<std::string> words);

inline bool isAligned(const void* address, std::size_t alignment) {
    return reinterpret_cast<std::uintptr_t>(address) % alignment == 0;
}

// Move-only, not assignable and without a default constructor: the least a component may be. Every
// instance is on a ledger under its address, so the test fails if one is relocated by memcpy, built
// over a live one, moved onto itself, or read or destroyed after its death.
class Counted {
public:
    explicit Counted(int value);
    Counted(Counted&& other) noexcept;
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;
    Counted& operator=(Counted&&) = delete;
    ~Counted();

    [[nodiscard]] int value() const;
    [[nodiscard]] static std::size_t alive();

private:
    int value_;
};

}  // namespace testing
