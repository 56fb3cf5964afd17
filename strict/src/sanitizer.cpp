// All that strict asks of AddressSanitizer. The references are weak, so the library needs no
// sanitizer of its own: they are null unless the program brings one. Elsewhere than on ELF systems,
// the sanitizer's reports go unexplained.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

#include <triptych/strict/journal.hpp>
#include <triptych/strict/settings.hpp>
#include <triptych/strict/value.hpp>

#ifdef __ELF__

extern "C" {
TRIPTYCH_WEAK void* __interceptor_memalign(std::size_t alignment, std::size_t size);
TRIPTYCH_WEAK void __interceptor_free(void* block);
TRIPTYCH_WEAK int __asan_address_is_poisoned(const volatile void* address);
TRIPTYCH_WEAK void __asan_set_error_report_callback(void (*callback)(const char* report));
TRIPTYCH_WEAK const char* __asan_get_report_description();
TRIPTYCH_WEAK void* __asan_get_report_address();
TRIPTYCH_WEAK const char* __asan_locate_address(void* address, char* name, std::size_t nameSize,
                                                void** block, std::size_t* blockSize);
TRIPTYCH_WEAK void __sanitizer_report_error_summary(const char* line);
TRIPTYCH_WEAK void __sanitizer_symbolize_pc(void* code, const char* format, char* out,
                                            std::size_t outSize);
}

namespace triptych::strict {
namespace {

// `check` knows each fate by the word in brackets.
const char* explanationOf(Fate fate) {
    switch (fate) {
        case Fate::Moved:
            return "[moved] is used after a structural change";
        case Fate::Erased:
            return "[erased] is used after it was removed or destroyed";
        case Fate::LoanEnded:
            return "[loan] is used after its loan has ended";
        case Fate::Outdated:
            return "[copy] is read from a copy, after the true value has changed";
        case Fate::InUse:
        default:
            return nullptr;
    }
}

// The block has been freed, but the sanitizer keeps it from being reused.
TRIPTYCH_UNSANITIZED void explain(const char* /*report*/) {
    if (std::strcmp(__asan_get_report_description(), "heap-use-after-free") != 0) return;
    void* block = nullptr;
    std::size_t size = 0;
    __asan_locate_address(__asan_get_report_address(), nullptr, 0, &block, &size);
    const auto* const label = static_cast<const Label*>(block);
    if (label == nullptr || size <= sizeof(Label) || label->mark != Label::ourMark) return;
    const char* const explanation = explanationOf(label->fate);
    if (explanation == nullptr) return;

    const std::string_view name = label->type->name();
    std::array<char, 1024> line{};
    std::snprintf(line.data(), line.size(), "triptych: strict: %.*s %s",
                  static_cast<int>(name.size()), name.data(), explanation);
    __sanitizer_report_error_summary(line.data());
}

struct Line {
    std::string file;
    unsigned number = 0;
};

// One address has a frame for each call that was inlined there, and the first is operator* itself.
Line lineAt(void* returnAddress) {
    std::array<char, 8192> frames{};
    __sanitizer_symbolize_pc(returnAddress, "%l %s", frames.data(), frames.size() - 2);
    char* rest = nullptr;
    const char* const caller = frames.data() + std::strlen(frames.data()) + 1;
    const auto number = static_cast<unsigned>(std::strtoul(caller, &rest, 10));
    return {*rest == ' ' ? rest + 1 : "", number};
}

// A second block follows the first, because a use is not seen once the memory has been reused.
template <class Allocate, class Free>
void testAllocator(const char* name, Allocate allocate, Free free) {
    bool isWatched = true;
    for (const std::size_t size : {16U, 64U, 1024U}) {
        void* volatile const first = allocate(size);  // volatile, so that it outlives its free
        free(first);
        void* volatile const second = allocate(size);
        isWatched = isWatched && __asan_address_is_poisoned(first) != 0;
        free(second);
    }
    journal::note(isWatched ? "watched" : "unwatched", CallSite::unknown(), name);
}

}  // namespace

constinit const SanitizerHeap sanitizerHeap{&__interceptor_memalign, &__interceptor_free};

void testAllocators() {
    if (__asan_address_is_poisoned == nullptr || !journal::isOpen()) return;
    testAllocator(
        "blocks", [](std::size_t /*size*/) { return newBlock(typeInfo<Label>); },
        [](void* block) { freeBlock(block, typeInfo<Label>, Fate::Erased); });
    testAllocator(
        "operator new", [](std::size_t size) { return ::operator new(size); },
        [](void* block) { ::operator delete(block); });
    testAllocator(
        "operator new", [](std::size_t size) { return ::operator new[](size); },
        [](void* block) { ::operator delete[](block); });
    testAllocator(
        "malloc", [](std::size_t size) { return std::malloc(size); },
        [](void* block) { std::free(block); });
}

void explainSanitizerReports() {
    if (__asan_set_error_report_callback != nullptr) __asan_set_error_report_callback(&explain);
}

// The caller holds readersLock.
TRIPTYCH_NOINLINE bool callerGetsCopy(const TypeInfo& type, bool isSpared, bool hasWriter) {
    if (!hasWriter || __sanitizer_symbolize_pc == nullptr) return !isSpared;
    if (isSpared ? !settings::namesCopySites() : !journal::isOpen()) return !isSpared;

    static auto& known = *new std::map<void*, bool>;
    void* const caller = TRIPTYCH_RETURN_ADDRESS();
    const auto [entry, isNew] = known.try_emplace(caller);
    if (isNew) {
        const Line line = lineAt(caller);
        const CallSite site{line.file.c_str(), line.number};
        journal::note("copy", site, type.name());
        entry->second = settings::copiesAt(site);
    }
    return !isSpared || entry->second;
}

}  // namespace triptych::strict

#else

constinit const triptych::strict::SanitizerHeap triptych::strict::sanitizerHeap{};

void triptych::strict::testAllocators() {}

void triptych::strict::explainSanitizerReports() {}

bool triptych::strict::callerGetsCopy(const TypeInfo& /*type*/, bool isSpared, bool /*hasWriter*/) {
    return !isSpared;
}

#endif

void* triptych::strict::allocateBlock(std::size_t size, std::align_val_t alignment) {
    if (sanitizerHeap.allocate == nullptr) return ::operator new(size, alignment);
    if (void* const block = sanitizerHeap.allocate(static_cast<std::size_t>(alignment), size)) {
        return block;
    }
#ifdef __cpp_exceptions
    throw std::bad_alloc();
#else
    std::abort();
#endif
}
