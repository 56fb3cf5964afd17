// User code may throw in the middle of work that has to finish, such as applying a queue. The first
// exception is kept, later ones are dropped, and it is thrown again once the World is whole.
#pragma once

#include <exception>
#include <utility>

#include <triptych/core/compiler.hpp>

namespace triptych::detail {

class FirstError {
public:
    template <class F>
    void attempt(F&& work) noexcept {
#ifdef __cpp_exceptions
        try {
            work();
        } catch (...) {
            if (!error_) error_ = std::current_exception();
        }
#else
        work();
#endif
    }

    explicit operator bool() const { return static_cast<bool>(error_); }

    void takeFrom(FirstError& later) noexcept {
        if (!later.error_) return;
        if (!error_) error_ = later.error_;
        later.error_ = nullptr;
    }

    void rethrow() {
        if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
    }

private:
    std::exception_ptr error_;
};

// For a short cut, where the general way will meet the same trouble and deal with it.
template <class F>
TRIPTYCH_RELEASE_INLINE inline bool succeeds(F work) noexcept {
#ifdef __cpp_exceptions
    try {
        return work();
    } catch (...) {
        return false;
    }
#else
    return work();
#endif
}

// Runs `action` when the scope ends, by return or by exception.
template <class F>
class Finally {
public:
    explicit Finally(F action) : action_(std::move(action)) {}
    TRIPTYCH_RELEASE_INLINE ~Finally() { action_(); }
    Finally(const Finally&) = delete;
    Finally& operator=(const Finally&) = delete;

private:
    F action_;
};

// Runs `work`, and if that throws, `undo`.
template <class Work, class Undo>
TRIPTYCH_RELEASE_INLINE inline void allOrNothing(Work work, Undo undo) {
    bool complete = false;
    const Finally guard([&]() TRIPTYCH_INLINE_LAMBDA {
        if (!complete) undo();
    });
    work();
    complete = true;
}

}  // namespace triptych::detail
