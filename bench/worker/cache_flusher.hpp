// For --cold: pushes a World out of the caches, as the rest of a game's frame does.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <stdexcept>

namespace triptych::bench {

/// Its buffer is outside the heap, which is being weighed, and lasts until the process ends.
class CacheFlusher {
public:
    /// With 0 bytes it does nothing.
    explicit CacheFlusher(std::size_t bytes) : bytes_(bytes) {
        if (bytes == 0) return;
        // Populated, or every page would be the kernel's one page of zeros.
        void* const pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
        if (pages == MAP_FAILED) throw std::runtime_error("--cold has no memory for its buffer");
        buffer_ = static_cast<const char*>(pages);
    }

    /// It only reads, so that the next step pays for writing nothing back.
    void flush() const {
        constexpr std::size_t lineBytes = 64;
        for (std::size_t at = 0; at < bytes_; at += lineBytes) {
            [[maybe_unused]] const char byte = buffer_[at];
        }
    }

private:
    std::size_t bytes_;
    const volatile char* buffer_ = nullptr;
};

}  // namespace triptych::bench
