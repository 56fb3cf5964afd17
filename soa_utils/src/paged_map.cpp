#include <triptych/soa/paged_map.hpp>

#include <algorithm>

#include <triptych/core/misuse.hpp>

namespace soa {

paged_map::paged_map(const paged_map& original) : size_(original.size_) {
    for (const auto& page : original.pages_) {
        pages_.push_back(page ? std::make_unique<entry[]>(page_size) : nullptr);
        if (page) std::copy_n(page.get(), page_size, pages_.back().get());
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

paged_map::entry* paged_map::add_page(std::uint64_t key) {
    const std::size_t page = index_of(key) / page_size;
    if (page >= pages_.size()) pages_.resize(page + 1);
    pages_[page] = std::make_unique<entry[]>(page_size);
    return pages().slot_of(key);
}

void paged_map::shrink_to_fit() {
    const auto is_vacant = [](const entry& e) { return e.second == vacant; };
    for (auto& page : pages_) {
        if (page && std::all_of(page.get(), page.get() + page_size, is_vacant)) page.reset();
    }
    while (!pages_.empty() && !pages_.back()) pages_.pop_back();
    pages_.shrink_to_fit();
}

std::size_t paged_map::bytes_held() const {
    std::size_t bytes = pages_.capacity() * sizeof(void*);
    for (const auto& page : pages_) bytes += page ? page_size * sizeof(entry) : 0;
    return bytes;
}

}  // namespace soa
