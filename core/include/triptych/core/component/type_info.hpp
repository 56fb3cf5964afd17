// The one description of a type, for all the code that handles values without knowing their type:
// the command queue, the World, tables, and the arrays of a manager.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>

#include <triptych/core/component/rules.hpp>

namespace triptych {

// A small value is copied with no call, as two pieces that may overlap.
TRIPTYCH_RELEASE_INLINE inline void copyBytes(void* to, const void* from, std::size_t size) {
    const auto inPiecesOf = [&]<std::size_t Piece>() TRIPTYCH_INLINE_LAMBDA {
        std::memcpy(to, from, Piece);
        std::memcpy(static_cast<std::byte*>(to) + size - Piece,
                    static_cast<const std::byte*>(from) + size - Piece, Piece);
    };
    if (size - 8 <= 8) {
        inPiecesOf.operator()<8>();
    } else if (size - 4 <= 4) {
        inPiecesOf.operator()<4>();
    } else if (size - 16 <= 16) {
        inPiecesOf.operator()<16>();
    } else {
        std::memcpy(to, from, size);
    }
}

struct TypeInfo {
    std::string_view (*name)() = nullptr;
    std::size_t size = 0;
    std::size_t alignment = 1;
    bool isTag = false;

    // Each builds a value in raw memory at `to`, or ends one.
    void (*move)(void* to, void* from) noexcept = nullptr;  // null if copying bytes will do
    void (*destroy)(void* value) noexcept = nullptr;        // null if there is nothing to do

    // Takes values[row] out of an array, and fills the hole with values[last]. The value goes to
    // to[toRow], or is destroyed if `to` is null.
    using Vacate = void (*)(void* values, std::size_t row, std::size_t last, void* to,
                            std::size_t toRow) noexcept;
    Vacate vacate = nullptr;

    // Filled in only by those who need them, since merely naming one can fail to compile.
    void (*copy)(void* to, const void* from) = nullptr;
    void (*construct)(void* to) = nullptr;
    std::span<const TypeInfo* const> fields{};  // if it is stored as an array per field

    TRIPTYCH_RELEASE_INLINE void moveInto(void* to, void* from) const {
        move != nullptr ? move(to, from) : copyBytes(to, from, size);
    }
    TRIPTYCH_RELEASE_INLINE void dispose(void* value) const {
        if (destroy != nullptr) destroy(value);
    }
};

namespace detail {

// What can be said of any complete type.
template <class T>
inline constexpr TypeInfo identityOf{&typeName<T>, sizeof(T), alignof(T), TagType<T>};

template <std::size_t Size>
void vacateBytes(void* values, std::size_t row, std::size_t last, void* to,
                 std::size_t toRow) noexcept {
    auto* const bytes = static_cast<std::byte*>(values);
    if (to != nullptr)
        std::memcpy(static_cast<std::byte*>(to) + toRow * Size, bytes + row * Size, Size);
    if (row != last) std::memcpy(bytes + row * Size, bytes + last * Size, Size);
}

template <class T>
void vacateObject(void* values, std::size_t row, std::size_t last, void* to,
                  std::size_t toRow) noexcept {
    T* const objects = static_cast<T*>(values);
    if (to != nullptr)
        ::new (static_cast<void*>(static_cast<T*>(to) + toRow)) T(static_cast<T&&>(objects[row]));
    objects[row].~T();
    if (row == last) return;
    ::new (static_cast<void*>(objects + row)) T(static_cast<T&&>(objects[last]));
    objects[last].~T();
}

// If the compiler stops here, T claims that it can be copied, and cannot. The name is the message.
template <class T>
void delete_the_copy_constructor_or_specialise_clonable_to_false(void* to, const void* from) {
    ::new (to) T(*static_cast<const T*>(from));
}

}  // namespace detail

template <class T>
inline constexpr TypeInfo typeInfo = [] {
    TypeInfo info = detail::identityOf<T>;
    if constexpr (!std::is_trivially_copyable_v<T> && std::is_move_constructible_v<T>) {
        info.move = [](void* to, void* from) noexcept {
            ::new (to) T(static_cast<T&&>(*static_cast<T*>(from)));
        };
        info.vacate = &detail::vacateObject<T>;
    } else {
        info.vacate = &detail::vacateBytes<sizeof(T)>;
    }
    if constexpr (!std::is_trivially_destructible_v<T>) {
        info.destroy = [](void* value) noexcept { static_cast<T*>(value)->~T(); };
    }
    return info;
}();

}  // namespace triptych
