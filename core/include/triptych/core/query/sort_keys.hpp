// Sorts the keys of `querySorted`, and finds those that have no order.
//
// std::sort is undefined unless `<` is a strict weak order, which one NaN breaks. A NaN is looked
// for wherever a key can be seen into. A class that has only `<` may still hide one, so such keys
// get a merge sort, which survives any answers, and its result is checked.
#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include <triptych/core/component/rules.hpp>

namespace triptych::detail {

// A key outlives the call that gave it, so the references of a std::tie become values.
template <class Key>
struct Owning {
    using Type = Key;
};
template <template <class...> class Tuple, class... Parts>
    requires TupleLike<Tuple<Parts...>>
struct Owning<Tuple<Parts...>> {
    using Type = Tuple<typename Owning<std::remove_cvref_t<Parts>>::Type...>;
};

template <class Key>
concept StandardType = typeName<Key>().starts_with("std::");

// The == of a standard type is declared even if its parts have none, so it is never asked for.
TRIPTYCH_BEGIN_QUIET
TRIPTYCH_QUIET("-Wfloat-equal")
template <class Key>
bool holdsNaN([[maybe_unused]] const Key& key) {
    [[maybe_unused]] const Key& itself = key;
    if constexpr (!StandardType<Key>) {
        if constexpr (requires { key == itself; }) {
            return !(key == itself);
        } else if constexpr (requires { key <=> itself; }) {
            return !std::is_eq(key <=> itself);
        }
    } else if constexpr (requires { key.begin() != key.end(); }) {
        if constexpr (!std::is_integral_v<typename Key::value_type>) {
            return std::any_of(key.begin(), key.end(), holdsNaN<typename Key::value_type>);
        }
    } else if constexpr (TupleLike<Key>) {
        return [&]<std::size_t... N>(std::index_sequence<N...>) {
            return (holdsNaN(get<N>(key)) || ...);
        }(std::make_index_sequence<std::tuple_size_v<Key>>{});
    } else if constexpr (VariantLike<Key>) {
        return visit([](const auto& alternative) { return holdsNaN(alternative); }, key);
    } else if constexpr (requires { key.has_value(), *key; }) {
        return key.has_value() && holdsNaN(*key);
    } else if constexpr (requires { Key::zero() < key, key.count(); }) {  // a duration
        return holdsNaN(key.count());
    }
    return false;
}
TRIPTYCH_END_QUIET

// Whether `<` is sure to be a strict weak order among values that hold no NaN.
struct OrdersSurely {
    template <class Key>
    static constexpr bool accepts = [] {
        if constexpr (StandardType<Key> && (HasElements<Key> || TupleLike<Key>)) {
            return everyPart<Key, OrdersSurely>();
        } else {
            return std::is_scalar_v<Key>;
        }
    }();
};

template <class Key>
struct Keyed {
    Key key;
    std::uint32_t index;

    bool operator<(const Keyed& other) const {
        if (key < other.key) return true;
        return !(other.key < key) && index < other.index;
    }
};

template <class T>
void mergeSort(std::vector<T>& values) {
    std::vector<T> merged;
    merged.reserve(values.size());
    for (std::size_t width = 1; width < values.size(); width *= 2) {
        for (std::size_t left = 0; left < values.size();) {
            const std::size_t middle = (std::min)(left + width, values.size());
            const std::size_t end = (std::min)(middle + width, values.size());
            for (std::size_t right = middle; merged.size() < end;) {
                const bool takesRight =
                    left == middle || (right != end && values[right] < values[left]);
                merged.push_back(std::move(values[takesRight ? right++ : left++]));
            }
            left = end;
        }
        values.swap(merged);
        merged.clear();
    }
}

// Each of these ties with the next, as a NaN does with anything. So they are truly equal unless two
// of them differ. Trying all pairs would be quadratic, so a few are tried against the rest.
template <class Key>
const Keyed<Key>* findFalseTie(const Keyed<Key>* first, std::size_t count) {
    constexpr std::size_t samples = 16;
    const auto differ = [&](std::size_t a, std::size_t b) {
        return first[a].key < first[b].key || first[b].key < first[a].key;
    };
    for (std::size_t sample = 0; sample < (std::min)(count, samples); ++sample) {
        const std::size_t one = count <= samples ? sample : sample * count / samples + sample % 2;
        for (std::size_t other = 0; other < count; ++other) {
            if (!differ(one, other)) continue;
            // Between the two lies a key that ties with both.
            std::size_t culprit = other;
            while (culprit != one && differ(one, culprit)) culprit < one ? ++culprit : --culprit;
            return first + culprit;
        }
    }
    return nullptr;
}

// Returns a key that has no place in the order, or null.
template <class Key>
const Keyed<Key>* sortKeys(std::vector<Keyed<Key>>& keys) {
    if constexpr (OrdersSurely::accepts<Key>) {
        std::sort(keys.begin(), keys.end());
    } else {
        mergeSort(keys);
        for (std::size_t first = 0, end = 1; first < keys.size(); ++end) {
            if (end != keys.size() && !(keys[end - 1].key < keys[end].key)) continue;
            if (end - first > 1) {
                if (const auto* culprit = findFalseTie(&keys[first], end - first)) return culprit;
            }
            first = end;
        }
    }
    return nullptr;
}

}  // namespace triptych::detail
