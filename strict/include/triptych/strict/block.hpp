// Whatever strict lets a program point at is a heap block of its own, which it frees as soon as the
// contract allows. AddressSanitizer watches the heap of the whole process, so it reports the next
// use, even if the library was built without it.
//
//   [ Label: which type, and why it was freed ][ the object ]
//
// The label is read after its death, to say in a report which rule the program broke.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>

#include <triptych/core/component/type_info.hpp>

namespace triptych::strict {

enum class Fate : std::uint32_t {
    InUse,
    Moved,      // by a structural change
    Erased,     // by remove or destroy
    LoanEnded,  // the callback, the turn or the full expression is over
    Outdated,   // a copy from `*handle`, whose original has changed
};

struct Label {
    static constexpr std::uint32_t ourMark = 0x7319'7C4B;

    std::uint64_t spare = 0;  // the sanitizer keeps its own note here, and so leaves the object be
    std::uint32_t mark = ourMark;
    volatile Fate fate = Fate::InUse;  // or the compiler would drop a store just before `delete`
    const TypeInfo* type = nullptr;
};

// From then on, each report on a block is followed by a line that explains it. Does nothing in a
// program that has no AddressSanitizer.
void explainSanitizerReports();

// Frees memory from each allocator, and writes in the journal whether the sanitizer noticed.
void testAllocators();

// The sanitizer's own allocator, or nulls in a program that has none. A program may have replaced
// operator new and malloc by an arena, whose freed memory the sanitizer knows nothing of.
struct SanitizerHeap {
    void* (*allocate)(std::size_t alignment, std::size_t size);
    void (*free)(void* block);
};
extern const SanitizerHeap sanitizerHeap;

void* allocateBlock(std::size_t size, std::align_val_t alignment);

inline std::align_val_t alignmentOfBlock(const TypeInfo& type) {
    return std::align_val_t{(std::max)(type.alignment, alignof(Label))};
}

inline std::size_t roomForLabel(const TypeInfo& type) {
    return (sizeof(Label) + type.alignment - 1) / type.alignment * type.alignment;
}

// Room for one object.
inline void* newBlock(const TypeInfo& type) {
    const std::size_t offset = roomForLabel(type);
    void* const start = allocateBlock(offset + type.size, alignmentOfBlock(type));
    ::new (start) Label{.type = &type};
    return static_cast<std::byte*>(start) + offset;
}

// In line, so that the sanitizer can trace it to the program even if the library is optimised.
inline void freeBlock(void* object, const TypeInfo& type, Fate fate) noexcept {
    if (object == nullptr) return;
    void* const start = static_cast<std::byte*>(object) - roomForLabel(type);
    static_cast<Label*>(start)->fate = fate;
    if (sanitizerHeap.free != nullptr) return sanitizerHeap.free(start);
    ::operator delete(start, alignmentOfBlock(type));
}

}  // namespace triptych::strict
