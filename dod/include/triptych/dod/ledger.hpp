// Keeps the loans of different threads apart. loan.hpp has the idea.
//
// A Ledger belongs to one split type in one World, and has a Page (page.hpp) for each thread that
// uses it. When rows move, it tells every page.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <triptych/core/component/type_info.hpp>
#include <triptych/core/memory_usage.hpp>
#include <triptych/core/parallel/lock.hpp>
#include <triptych/dod/page.hpp>

namespace triptych::dod {

class Ledger {
public:
    // Stores the fields of `copy` that differ from `asLoaded`, then loads the row into both.
    using Exchange = void (*)(const Ledger& ledger, std::size_t row, void* copy, void* asLoaded);

    using NewPage = Page* (*)(const Ledger& ledger);

    Ledger(const TypeInfo& type, Exchange exchange, NewPage newPage);
    ~Ledger();
    Ledger(const Ledger&) = delete;
    Ledger& operator=(const Ledger&) = delete;

    // What a thread remembers of the last ledger that it used for some type.
    struct CachedPage {
        std::uint64_t generation = 0;
        Page* page = nullptr;
    };

    [[nodiscard]] TRIPTYCH_INLINE bool isCurrent(const CachedPage& cachedPage) const {
        return cachedPage.generation == generation_;
    }
    TRIPTYCH_INLINE Page& pageFor(CachedPage& cachedPage) const {
        if (!isCurrent(cachedPage)) [[unlikely]]
            cachedPage = {generation_, &findPage()};
        return *cachedPage.page;
    }

    // Makes this thread's copies and the arrays agree.
    void reconcileThisThread() noexcept;

    // For structural changes, when no other thread is at work. Loans follow their rows.
    TRIPTYCH_INLINE void noteRemoval(std::size_t row, std::size_t last) noexcept {
        if (pagesInUse_ > 1 || (pagesInUse_ == 1 && !pages_[0]->isEmpty())) [[unlikely]]
            followRemoval(row, last);
    }
    void noteReordering(std::span<const std::uint32_t> order);

    [[nodiscard]] MemoryUsage memoryUsage() const;

private:
    friend class Page;

    Page& findPage() const;
    void followRemoval(std::size_t row, std::size_t last) noexcept;

    std::uint64_t generation_;  // unique in the process, and renewed when pages are taken back
    const TypeInfo& type_;
    Exchange exchange_;
    NewPage newPage_;
    mutable detail::Lock lock_;  // guards the two below, while several threads read
    mutable std::vector<std::unique_ptr<Page>> pages_;  // those in use come first
    mutable std::size_t pagesInUse_ = 0;
};

}  // namespace triptych::dod
