#pragma once

#include <memory>

namespace triptych::detail {

// Owns a value that may be too large for the stack. A std::unique_ptr would make the compiler write
// some twenty functions for each component type.
template <class T>
class OnHeap {
public:
    explicit OnHeap(T* made) : value_(made) {}
    OnHeap(OnHeap&& other) noexcept : value_(other.value_) { other.value_ = nullptr; }
    OnHeap(const OnHeap&) = delete;
    OnHeap& operator=(const OnHeap&) = delete;
    OnHeap& operator=(OnHeap&&) = delete;
    ~OnHeap() { std::default_delete<T>()(value_); }

    T& operator*() const { return *value_; }
    T* operator->() const { return value_; }

    std::unique_ptr<T> release() && {
        T* const value = value_;
        value_ = nullptr;
        return std::unique_ptr<T>(value);
    }

private:
    T* value_;
};

}  // namespace triptych::detail
