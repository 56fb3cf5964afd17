// A value for every entity index, where most are T{}. Only the pages that hold another value exist,
// so beyond one bit per index, its memory follows the values.
//
//   directory_  [ - | - | 1 | - | 0 ]      an entry for each 32 indices
//   pages_      [ 128..159 ][ 64..95 ]     with no gaps, so a copy holds nothing spare
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <triptych/core/memory_usage.hpp>

namespace triptych::detail {

template <class T>
class PagedArray {
public:
    // False only if this index and all above it hold T{}, and no room was made for them.
    [[nodiscard]] bool reaches(std::uint32_t index) const {
        return index / pageSize < directory_.size();
    }

    [[nodiscard]] T get(std::uint32_t index) const {
        return hasPage(index) ? pages_[directory_[index / pageSize]].values[index % pageSize] : T{};
    }

    // Adds the page if need be. References last until pages outgrow their room, or one is dropped.
    T& operator[](std::uint32_t index) {
        if (!hasPage(index)) addPage(index);
        return pages_[directory_[index / pageSize]].values[index % pageSize];
    }

    // So that `count` indices, none above `highest`, can be written without allocating.
    void makeRoom(std::uint32_t highest, std::size_t count) {
        if (!reaches(highest)) directory_.resize(highest / pageSize + std::size_t{1}, absent);
        reserveMore(pages_, count);
    }

    // Drops the page of this index, if it holds nothing but T{}.
    void trim(std::uint32_t index) noexcept {
        if (!hasPage(index)) return;
        const std::uint32_t place = directory_[index / pageSize];
        // Nearest first, because neighbours mostly come and go together.
        for (std::uint32_t flip = 0; flip < pageSize; ++flip) {
            if (pages_[place].values[(index ^ flip) % pageSize] != T{}) return;
        }
        pages_[place] = pages_.back();
        directory_[pages_[place].number] = place;
        directory_[index / pageSize] = absent;
        pages_.pop_back();
    }

    void clear() {
        for (const Page& page : pages_) directory_[page.number] = absent;
        pages_.clear();
    }

    void shrinkToFit() {
        while (!directory_.empty() && directory_.back() == absent) directory_.pop_back();
        shrink(directory_);
        shrink(pages_);
    }

    [[nodiscard]] MemoryUsage memoryUsage() const {
        return memoryOf(directory_) + memoryOf(pages_);
    }

private:
    static constexpr std::uint32_t pageSize = 32;
    static constexpr std::uint32_t absent = ~std::uint32_t{0};

    struct Page {
        std::uint32_t number = 0;  // its place in the directory
        T values[pageSize] = {};
    };

    [[nodiscard]] bool hasPage(std::uint32_t index) const {
        return reaches(index) && directory_[index / pageSize] != absent;
    }

    void addPage(std::uint32_t index) {
        makeRoom(index, 1);
        directory_[index / pageSize] = static_cast<std::uint32_t>(pages_.size());
        pages_.emplace_back().number = index / pageSize;
    }

    std::vector<std::uint32_t> directory_;
    std::vector<Page> pages_;
};

}  // namespace triptych::detail
