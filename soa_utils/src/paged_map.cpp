#include <triptych/soa/paged_map.hpp>

#include <algorithm>
#include <utility>

#include <triptych/core/misuse.hpp>
#include <triptych/core/vectors.hpp>

namespace soa {

paged_map::page_pointer paged_map::new_page() { return std::make_unique<entry[]>(page_size + 1); }

bool paged_map::is_vacant(const page_pointer& page) {
    return std::all_of(page.get(), page.get() + page_size,
                       [](const entry& each) { return each.second == vacant; });
}

paged_map::paged_map(const paged_map& original) : size_(original.size_), most_keys_(size_) {
    for (const std::uint32_t number : original.numbers_) {
        if (!is_vacant(original.pages_[number])) numbers_.push_back(number);
    }
    if (!numbers_.empty()) pages_.resize(std::ranges::max(numbers_) + std::size_t{1});
    for (const std::uint32_t number : numbers_) {
        pages_[number] = new_page();
        std::copy_n(original.pages_[number].get(), page_size, pages_[number].get());
    }
}

std::size_t paged_map::at(std::uint64_t key) const {
    const entry* const found = lookup(key);
    if (found == nullptr) {
        triptych::reportMisuse({"owned.at"}, triptych::EntityId{key}, "owns no row in this manager",
                               "check contains() first");
    }
    return found->second;
}

paged_map::entry* paged_map::add_page(std::uint64_t key, const std::uint64_t* keys) {
    constexpr std::size_t few_pages = 16;
    most_keys_ = std::max(most_keys_, size_);
    if (spare_.empty() && keys != nullptr && numbers_.size() >= few_pages + 4 * most_keys_)
        collect_vacant_pages({keys, size_});

    const std::uint32_t number = index_of(key) / page_size;
    if (number >= pages_.size()) pages_.resize(number + std::size_t{1});
    triptych::reserveMore(numbers_, 1);
    if (spare_.empty()) {
        pages_[number] = new_page();
    } else {
        pages_[number] = std::move(spare_.back());
        spare_.pop_back();
    }
    numbers_.push_back(number);
    return pages().slot_of(key);
}

void paged_map::collect_vacant_pages(std::span<const std::uint64_t> keys) {
    spare_.reserve(numbers_.size());
    for (const std::uint64_t key : keys) pages_[index_of(key) / page_size][page_size].second = 0;
    std::erase_if(numbers_, [this](std::uint32_t number) {
        if (std::exchange(pages_[number][page_size].second, vacant) != vacant) return false;
        spare_.push_back(std::move(pages_[number]));
        return true;
    });
}

void paged_map::shrink_to_fit() {
    std::erase_if(numbers_, [this](std::uint32_t number) {
        if (is_vacant(pages_[number])) pages_[number].reset();
        return !pages_[number];
    });
    while (!pages_.empty() && !pages_.back()) pages_.pop_back();
    spare_ = decltype(spare_)();
    most_keys_ = size_;
    triptych::shrink(pages_);
    triptych::shrink(numbers_);
}

std::size_t paged_map::bytes_held() const {
    return (numbers_.size() + spare_.size()) * (page_size + 1) * sizeof(entry) +
           (pages_.capacity() + spare_.capacity()) * sizeof(page_pointer) +
           numbers_.capacity() * sizeof(std::uint32_t);
}

}  // namespace soa
