// For $LD_PRELOAD, to change how AddressSanitizer starts.
#include <sys/personality.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

#ifdef SUPPRESS
extern "C" const char* __asan_default_suppressions() { return "interceptor_name:strlen"; }
#endif

extern "C" [[gnu::weak]] void __asan_init();

namespace {

bool crashes(const char* when) {
    if (std::strcmp(when, "always") == 0) return true;
    if (std::strcmp(when, "random") == 0) return (personality(~0U) & ADDR_NO_RANDOMIZE) == 0;
    return mkdir(when, 0700) == 0 || rmdir(when) != 0;  // every other time, by that folder
}

// Imitates an older sanitizer on a kernel with vm.mmap_rnd_bits=32, which crashes before the
// program has begun.
[[gnu::constructor]] void start() {
    const char* const when = std::getenv("BAD_START");
    if (__asan_init != nullptr && when != nullptr && crashes(when)) std::raise(SIGSEGV);
}

}  // namespace
