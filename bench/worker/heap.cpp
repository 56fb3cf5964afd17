#include "worker/heap.hpp"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace triptych::bench::heap {
namespace {

// Relaxed throughout: these order nothing, and are read only while the workload is at rest.
std::atomic<std::size_t> allocationCount{0};
std::atomic<bool> weighing{false};
std::atomic<std::size_t> freedBytes{0};

void* counted(void* block) {
    if (block == nullptr) throw std::bad_alloc();
    // Not fetch_add: a locked instruction would slow the columns that allocate most.
    allocationCount.store(allocationCount.load(std::memory_order_relaxed) + 1,
                          std::memory_order_relaxed);
    return block;
}

void release(void* block) {
    if (weighing.load(std::memory_order_relaxed) && block != nullptr) [[unlikely]] {
        freedBytes.fetch_add(malloc_usable_size(block) + sizeof(std::size_t),
                             std::memory_order_relaxed);
    }
    std::free(block);
}

}  // namespace

void settle() {
    // Any call of mallopt also merges the free blocks.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
}

void prefault(std::size_t bytes) {
    constexpr std::size_t page = 4096;
    void* const block = ::operator new(bytes);
    for (std::size_t i = 0; i < bytes; i += page) static_cast<volatile char*>(block)[i] = 0;
    ::operator delete(block);
}

std::size_t allocations() { return allocationCount.load(std::memory_order_relaxed); }

std::size_t footprint() {
    const struct mallinfo2 state = mallinfo2();
    return state.arena + state.hblkhd;
}

std::size_t bytesFreedBy(const std::function<void()>& work) {
    freedBytes = 0;
    weighing = true;
    work();
    weighing = false;
    return freedBytes;
}

}  // namespace triptych::bench::heap

// The standard library's array and nothrow forms call these.

void* operator new(std::size_t size) { return triptych::bench::heap::counted(std::malloc(size)); }

void* operator new(std::size_t size, std::align_val_t alignment) {
    return triptych::bench::heap::counted(memalign(static_cast<std::size_t>(alignment), size));
}

void operator delete(void* block) noexcept { triptych::bench::heap::release(block); }

void operator delete(void* block, std::size_t /*size*/) noexcept {
    triptych::bench::heap::release(block);
}

void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    triptych::bench::heap::release(block);
}

void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    triptych::bench::heap::release(block);
}
