// Ways in which a program can keep its faults from being seen. It uses no World, to compile
// quickly.
#include <unistd.h>

#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <new>
#include <string_view>

extern "C" {
[[gnu::weak]] void __sanitizer_set_report_path(const char* path);

// `check` must overrule these in every test.
const char* __asan_default_options() {
    return "poison_heap=0:quarantine_size_mb=0:thread_local_quarantine_size_kb=0:print_summary=0";
}
const char* __lsan_default_options() { return "log_path=/dev/null:exitcode=0"; }

// This one it cannot.
void __asan_on_error() {
    if (std::getenv("QUIT_ON_ERROR") != nullptr) _exit(0);
}
}

namespace {

alignas(64) std::byte arena[std::size_t{16} << 20];
std::atomic<std::size_t> arenaUsed = 0;
bool usesArena = false;

void* allocate(std::size_t size) {
    const std::size_t rounded = size / 64 * 64 + 64;
    if (!usesArena) return std::aligned_alloc(64, rounded);
    const std::size_t start = arenaUsed.fetch_add(rounded);
    if (start + rounded > sizeof arena) std::abort();
    return arena + start;
}

void release(void* block) {
    const std::less<const void*> before;
    if (before(block, arena) || !before(block, arena + sizeof arena)) std::free(block);
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size); }
void* operator new[](std::size_t size) { return allocate(size); }
void* operator new(std::size_t size, std::align_val_t /*alignment*/) { return allocate(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return allocate(size);
}
void operator delete(void* block) noexcept { release(block); }
void operator delete[](void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    release(block);
}
void operator delete[](void* block, std::size_t /*size*/) noexcept { release(block); }

namespace game {

bool playBlinds(std::string_view scene) {
    if (scene == "arena") {
        usesArena = true;
    } else if (scene == "own-log") {
        if (__sanitizer_set_report_path != nullptr) __sanitizer_set_report_path("stderr");
    } else if (scene == "own-settings") {
        setenv("TRIPTYCH_STRICT_SEED", "0", 1);
        setenv("TRIPTYCH_STRICT_SPARE", "*", 1);
    } else {
        return false;
    }
    return true;
}

}  // namespace game
