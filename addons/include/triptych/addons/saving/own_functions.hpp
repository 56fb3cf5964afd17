// Finds a type's own `serialize`, `save` and `load`, or `save_minimal` and `load_minimal`, where
// cereal would look. choose_functions.hpp decides which of them to call.
//
// They are given our Writer or Reader as their archive, so that what they save is checksummed, and
// may hold entities and plain aggregates. cereal's names are only declared here.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include <triptych/addons/saving/inherited.hpp>

namespace cereal {
class access;
template <class T>
class NameValuePair;
template <class T>
class SizeTag;
template <class T>
struct BinaryData;
template <class Base>
struct base_class;
template <class Base>
struct virtual_base_class;
enum class specialization;
template <class Archive, class T, specialization S>
struct specialize;
}  // namespace cereal

namespace triptych::detail::saving {

// The argument makes the compiler look in namespace cereal too, where people put the functions for
// other libraries' types.
template <class Access>
class BasicWriter;
template <class Access>
class BasicReader;
using Writer = BasicWriter<cereal::access>;
using Reader = BasicReader<cereal::access>;

template <class T>
using Friend = std::conditional_t<sizeof(T) != 0, cereal::access, T>;  // looked into only if used

enum class Where : std::uint8_t { Either, Member, Free };

// Each function may be a member, a private one that befriends cereal::access, or free. It may be
// the type's own, or a base's. A free one is a base's if a rival that takes any type beats it.
#define TRIPTYCH_OWN_FUNCTION(function, Finder)                                                  \
    namespace rivals {                                                                           \
    template <class Archive, class T, class... More>                                             \
    Rival function(Archive&, T&, const More&...);                                                \
    template <class T, class Archive, class... More>                                             \
    concept Beats##Finder = requires(Archive& archive, T& value, Loosely<More>... more) {        \
        { function(archive, value, more...) } -> std::same_as<Rival>;                            \
    };                                                                                           \
    }                                                                                            \
    void function() = delete;                                                                    \
    template <class T, class Archive, class... More>                                             \
    struct Finder {                                                                              \
        template <class Base>                                                                    \
        using ForBase = Finder<Base, Archive, More...>;                                          \
                                                                                                 \
        static constexpr bool member =                                                           \
            requires(Archive& archive, T& value, More... n) { value.function(archive, n...); };  \
        static constexpr bool hidden = requires(Archive& archive, T& value, More... n) {         \
            Friend<T>::member_##function(archive, value, n...);                                  \
        };                                                                                       \
        static constexpr bool free =                                                             \
            requires(Archive& archive, T& value, More... n) { function(archive, value, n...); }; \
        static constexpr bool exists = member || hidden || free;                                 \
                                                                                                 \
        static constexpr Coverage ofMember() {                                                   \
            using Bare = std::remove_const_t<Archive>;                                           \
            if constexpr (!member) {                                                             \
                if constexpr (hidden) return coverageOfHidden<T, ForBase>();                     \
                return Coverage::Absent;                                                         \
            } else if constexpr (requires { &T::template function<Bare>; }) {                    \
                return coverageOfMember<T>(decltype(&T::template function<Bare>){});             \
            } else {                                                                             \
                return Coverage::Declared;                                                       \
            }                                                                                    \
        }                                                                                        \
        static constexpr Coverage ofFree() {                                                     \
            if constexpr (!free) {                                                               \
                return Coverage::Absent;                                                         \
            } else if constexpr (rivals::Beats##Finder<T, Archive, More...> &&                   \
                                 rivals::Beats##Finder<const T, Archive, More...>) {             \
                return coverageOfBases<T, ForBase>();                                            \
            } else {                                                                             \
                return Coverage::Declared;                                                       \
            }                                                                                    \
        }                                                                                        \
                                                                                                 \
        template <Where In = Where::Either>                                                      \
        static decltype(auto) call(Archive& archive, T& value, More... n) {                      \
            if constexpr (member && In != Where::Free) {                                         \
                return value.function(archive, n...);                                            \
            } else if constexpr (hidden && In != Where::Free) {                                  \
                return Friend<T>::member_##function(archive, value, n...);                       \
            } else {                                                                             \
                return function(archive, value, n...);                                           \
            }                                                                                    \
        }                                                                                        \
    };
TRIPTYCH_OWN_FUNCTION(serialize, OwnSerialize)
TRIPTYCH_OWN_FUNCTION(save, OwnSave)
TRIPTYCH_OWN_FUNCTION(load, OwnLoad)
TRIPTYCH_OWN_FUNCTION(save_minimal, OwnSaveMinimal)
TRIPTYCH_OWN_FUNCTION(load_minimal, OwnLoadMinimal)
#undef TRIPTYCH_OWN_FUNCTION

// cereal has a `save_minimal` of its own for every enum. This rival ties with that, and loses to a
// function for one type.
namespace enum_rival {
template <class Archive, class T>
Rival save_minimal(const Archive&, const T&);
template <class T, class Archive>
concept Loses = requires(const Archive& archive, const T& value) {
    requires !std::is_same_v<decltype(save_minimal(archive, value)), Rival>;
};
}  // namespace enum_rival

}  // namespace triptych::detail::saving
