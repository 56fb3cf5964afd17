// Read before each file of a program that compiles on dod only once some types are kept whole.
#pragma once

#if __cplusplus >= 202002L && __has_include(<triptych/strict/kept_whole.hpp>)
#include <triptych/soa/fields.hpp>
#include <triptych/strict/kept_whole.hpp>

template <class T>
    requires triptych::strict::isKeptWhole<T>
inline constexpr bool soa::keep_whole<T> = true;
#endif
