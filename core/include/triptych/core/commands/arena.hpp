// Memory for queued values. Nothing in it moves, and `reset` keeps the blocks, so a steady frame
// allocates nothing. The arena runs no destructors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <triptych/core/compiler.hpp>
#include <triptych/core/memory_usage.hpp>

namespace triptych::detail {

class Arena {
public:
    // Every value starts on a word, so that the usual alignments take no arithmetic.
    static constexpr std::size_t word = 8;

    template <class T>
    static constexpr std::size_t roomFor = sizeof(T) + alignof(T) + word;

    [[nodiscard]] TRIPTYCH_INLINE bool hasRoom(std::size_t bytes) const {
        return bytes <= static_cast<std::size_t>(end_ - next_);
    }

    TRIPTYCH_RELEASE_INLINE void* allocate(std::size_t size, std::size_t alignment) {
        if (!hasRoom(size + alignment + word)) [[unlikely]]
            nextBlock(size + alignment + word);
        return take(size, alignment);
    }

    // There must be room.
    TRIPTYCH_INLINE void* take(std::size_t size, std::size_t alignment) {
        std::byte* place = next_;
        if (alignment > word)
            place += (0 - reinterpret_cast<std::uintptr_t>(place)) & (alignment - 1);
        next_ = place + ((size + word - 1) & ~(word - 1));
        return place;
    }

    void reset() {
        blocksInUse_ = 0;
        next_ = end_ = nullptr;
    }

    void shrinkToFit();
    [[nodiscard]] MemoryUsage memoryUsage() const;

private:
    struct Block {
        std::unique_ptr<std::byte[]> bytes;
        std::size_t size = 0;
    };

    void nextBlock(std::size_t atLeast);

    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
    std::vector<Block> blocks_;
    std::size_t blocksInUse_ = 0;
};

}  // namespace triptych::detail
