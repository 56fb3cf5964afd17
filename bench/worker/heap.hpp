// The allocator, as the benchmark controls and watches it. Linking this replaces operator new and
// delete with ones that count, and otherwise go straight to malloc.
#pragma once

#include <cstddef>
#include <functional>

namespace triptych::bench::heap {

/// Merges all free blocks, and has glibc keep freed memory rather than return it. Left alone, glibc
/// decides by the sizes it has seen, so one column would pay for page faults and the next would
/// not.
void settle();

/// Touches that much free memory, so that whoever takes it next pays for no page faults.
void prefault(std::size_t bytes);

/// Calls of operator new so far. Threads that allocate at the same moment may count as one.
std::size_t allocations();

/// All that the allocator has taken from the system, holes included. It never falls after settle().
std::size_t footprint();

/// The size of the blocks that `work` deletes, with the allocator's header on each.
std::size_t bytesFreedBy(const std::function<void()>& work);

}  // namespace triptych::bench::heap
