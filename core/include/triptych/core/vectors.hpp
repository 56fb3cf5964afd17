// What std::vector does not quite offer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace triptych {

// vector::shrink_to_fit does nothing in libstdc++ when exceptions are off.
template <class T>
void shrink(std::vector<T>& values) {
    std::vector<T> exact;
    exact.reserve(values.size());
    for (T& value : values) exact.push_back(static_cast<T&&>(value));
    values.swap(exact);
}

// Like vector::reserve, but many small calls still grow the vector geometrically.
template <class T>
void reserveMore(std::vector<T>& values, std::size_t more) {
    const std::size_t needed = values.size() + more;
    if (needed <= values.capacity()) return;
    values.reserve(needed > 2 * values.capacity() ? needed : 2 * values.capacity());
}

// Where a key belongs in a hash table whose size is a power of two.
inline std::size_t bucketFor(std::uint64_t key, std::size_t bucketCount) {
    constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    return ((key * goldenRatio) >> 32) & (bucketCount - 1);
}

// Keeps a short vector in ascending order of rankOf(value).
template <class T, class RankOf>
void insertByRank(std::vector<T>& values, const T& value, RankOf rankOf) {
    auto at = values.end();
    while (at != values.begin() && rankOf(value) < rankOf(at[-1])) --at;
    values.insert(at, value);
}

// Brings a short vector into that order, and keeps the order of ties.
template <class T, class RankOf>
void sortByRank(std::vector<T>& values, RankOf rankOf) {
    for (std::size_t next = 1; next < values.size(); ++next) {
        for (std::size_t at = next; at != 0 && rankOf(values[at]) < rankOf(values[at - 1]); --at) {
            std::swap(values[at], values[at - 1]);
        }
    }
}

// Appends make(0) to make(count - 1), in one pass over the memory and with no test per element.
template <class T, class Make>
void appendMade(std::vector<T>& values, std::size_t count, Make make) {
    struct Iterator {
        using iterator_category [[maybe_unused]] = std::forward_iterator_tag;
        using value_type [[maybe_unused]] = T;
        using difference_type [[maybe_unused]] = std::ptrdiff_t;
        using pointer [[maybe_unused]] = void;
        using reference [[maybe_unused]] = T;

        const Make* make;
        std::size_t i;

        T operator*() const { return (*make)(i); }
        Iterator& operator++() { return ++i, *this; }
        bool operator==(const Iterator& other) const { return i == other.i; }
    };
    values.insert(values.end(), Iterator{&make, 0}, Iterator{&make, count});
}

}  // namespace triptych
