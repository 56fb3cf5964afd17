// What `get`, `add` and `getOrAdd` return for a type that dod splits. It allows what dod's handle
// does, and whatever it gives is freed at the first moment that another backend could spoil it:
//
//   the handle     at the next structural change
//   handle->x      at the end of the full expression
//   *handle        when the original changes, or at the next structural change
#pragma once

#include <cstddef>
#include <type_traits>

#include <triptych/core/misuse.hpp>
#include <triptych/soa/fields.hpp>
#include <triptych/strict/kept_whole.hpp>
#include <triptych/strict/values.hpp>

namespace triptych::strict {

template <class T>
inline constexpr bool isLent = soa::is_split<T> && !isKeptWhole<T>;

template <class T>
class Loan {
public:
    // With no `value`, it lends `waiting`: an object in the command queue, or nothing.
    explicit Loan(Value* value, T* waiting = nullptr)
        : value_(value),
          object_(value != nullptr ? static_cast<T*>(value->lend(writes)) : waiting) {}
    ~Loan() {
        if (value_ != nullptr) value_->takeBack(writes);
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

    [[nodiscard]] T* get() const { return object_; }
    T* operator->() const { return object_; }

private:
    static constexpr bool writes = !std::is_const_v<T>;

    Value* value_;
    T* object_;
};

template <class T>
class Handle {
    using Stored = std::remove_const_t<T>;

public:
    using ToConst = Handle<const T>;

    Handle() = default;
    Handle(std::nullptr_t) {}
    Handle(Values& values, EntityId id, Value& value)
        : values_(&values), id_(id), ticket_(values.expose(value, true)) {}
    explicit Handle(T* waiting) : waiting_(waiting) {}

    template <class U>
        requires(std::is_const_v<T> && std::is_same_v<U, Stored>)
    Handle(Handle<U> other)
        : values_(other.values_),
          id_(other.id_),
          ticket_(other.ticket_),
          waiting_(other.waiting_) {}

    explicit operator bool() const { return values_ != nullptr || waiting_ != nullptr; }
    bool operator==(const Handle&) const = default;

    // For ranges, whose runs are one row long.
    Handle operator+(std::size_t /*rows*/) const { return *this; }

    // In line, because the sanitizer and callerGetsCopy tell the program's lines apart by address.
    TRIPTYCH_INLINE Loan<T> operator->() const {
        showTicket();
        return Loan<T>(value(), waiting_);
    }

    TRIPTYCH_INLINE const T& operator*() const {
        showTicket();
        Value* const found = value();
        if (found == nullptr) return *waiting_;
        const detail::Lock::Held held(readersLock);
        const bool copies = callerGetsCopy(found->info, found->isSpared, found->writers != 0);
        return *static_cast<const T*>(copies ? found->currentCopy() : found->object);
    }

private:
    friend class Handle<const Stored>;

    TRIPTYCH_INLINE void showTicket() const {
        if (ticket_ == nullptr) return;
        [[maybe_unused]] const char read = *static_cast<const volatile char*>(ticket_);
    }

    // Null for a waiting one. It goes by id, so that a program can go on after its report.
    [[nodiscard]] Value* value() const {
        if (waiting_ != nullptr) return nullptr;
        Value* const found = values_ != nullptr ? values_->find(id_, componentId<T>()) : nullptr;
        if (found == nullptr) {
            reportMisuse({"get", &detail::typeName<Stored>}, "the result was null, and was used",
                         "test it first");
        }
        values_->expose(*found, true);
        return found;
    }

    Values* values_ = nullptr;
    EntityId id_ = nullEntity;
    const void* ticket_ = nullptr;
    T* waiting_ = nullptr;
};

}  // namespace triptych::strict
