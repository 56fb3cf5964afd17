// An `owned` map with no hashing: the low half of a key indexes an array, allocated a page at a
// time. The high half is stored and compared, so a stale version finds nothing.
//
// It has the part of std::unordered_map's interface that managers use, and holds one version of an
// index at a time.
//
// A few keys that come and go among many indices would leave a page behind everywhere. So once
// there are far more pages than there have been keys, the vacant ones are used again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <triptych/core/compiler.hpp>

namespace soa {

class paged_map {
public:
    static constexpr std::uint32_t vacant = ~std::uint32_t{0};

    struct entry {
        std::uint32_t version = 0;
        std::uint32_t second = vacant;  // the row
    };

    // What a loop can keep in registers, for as long as no page comes or goes.
    struct page_list {
        const std::unique_ptr<entry[]>* first;
        std::size_t count;

        // Null if the key has no page yet.
        [[nodiscard]] TRIPTYCH_INLINE entry* slot_of(std::uint64_t key) const {
            const std::size_t page = index_of(key) / page_size;
            if (page >= count || !first[page]) return nullptr;
            return &first[page][index_of(key) % page_size];
        }
        TRIPTYCH_INLINE void prefetch(std::uint64_t key) const {
            if (const entry* const slot = slot_of(key)) TRIPTYCH_PREFETCH(slot);
        }
    };

    paged_map() = default;
    paged_map(const paged_map& original);
    paged_map(paged_map&&) = default;
    paged_map& operator=(paged_map&&) = default;
    ~paged_map() = default;

    [[nodiscard]] TRIPTYCH_INLINE entry* find(std::uint64_t key) { return lookup(key); }
    [[nodiscard]] TRIPTYCH_INLINE const entry* find(std::uint64_t key) const { return lookup(key); }
    [[nodiscard]] static const entry* end() { return nullptr; }
    [[nodiscard]] bool contains(std::uint64_t key) const { return lookup(key) != nullptr; }
    [[nodiscard]] std::size_t count(std::uint64_t key) const { return contains(key) ? 1 : 0; }
    [[nodiscard]] std::size_t at(std::uint64_t key) const;
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    // Inserts nothing if any version of the key's index is present. Given an array of the keys that
    // are present, it can tell which pages are vacant without reading them.
    TRIPTYCH_RELEASE_INLINE std::pair<entry*, bool> try_emplace(
        std::uint64_t key, std::size_t row, const std::uint64_t* keys = nullptr) {
        entry* slot = pages().slot_of(key);
        if (slot == nullptr) [[unlikely]]
            slot = add_page(key, keys);
        if (slot->second != vacant) return {slot, false};
        *slot = {version_of(key), static_cast<std::uint32_t>(row)};
        ++size_;
        return {slot, true};
    }

    void erase(entry* found) {
        found->second = vacant;
        --size_;
    }

    // The row of a key that is known to be present.
    [[nodiscard]] TRIPTYCH_INLINE std::uint32_t row_of_present(std::uint64_t key) const {
        return pages_[index_of(key) / page_size][index_of(key) % page_size].second;
    }

    [[nodiscard]] TRIPTYCH_INLINE page_list pages() const { return {pages_.data(), pages_.size()}; }
    TRIPTYCH_INLINE void prefetch(std::uint64_t key) const { pages().prefetch(key); }

    // Points a key that is known to be present at another row.
    void repoint(std::uint64_t key, std::size_t row) {
        pages_[index_of(key) / page_size][index_of(key) % page_size].second =
            static_cast<std::uint32_t>(row);
    }

    void clear() {
        pages_.clear();
        numbers_.clear();
        spare_.clear();
        size_ = most_keys_ = 0;
    }

    void shrink_to_fit();
    [[nodiscard]] std::size_t bytes_held() const;

private:
    static constexpr std::uint32_t page_size = 1024;

    static std::uint32_t index_of(std::uint64_t key) { return static_cast<std::uint32_t>(key); }
    static std::uint32_t version_of(std::uint64_t key) { return index_of(key >> 32); }

    [[nodiscard]] TRIPTYCH_INLINE entry* lookup(std::uint64_t key) const {
        entry* const slot = pages().slot_of(key);
        const bool hit =
            slot != nullptr && slot->second != vacant && slot->version == version_of(key);
        return hit ? slot : nullptr;
    }

    // A page has one entry more, in which `collect_vacant_pages` leaves its mark.
    using page_pointer = std::unique_ptr<entry[]>;
    static page_pointer new_page();
    static bool is_vacant(const page_pointer& page);

    entry* add_page(std::uint64_t key, const std::uint64_t* keys);
    void collect_vacant_pages(std::span<const std::uint64_t> keys);

    std::vector<page_pointer> pages_;
    std::size_t size_ = 0;
    std::vector<std::uint32_t> numbers_;  // of those in `pages_` that are not null
    std::vector<page_pointer> spare_;     // all vacant
    std::size_t most_keys_ = 0;           // whenever a page was added
};

}  // namespace soa
