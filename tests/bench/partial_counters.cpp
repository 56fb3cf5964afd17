// Preloaded, it stands in for the kernel's counters. Each adds 1,000 at every read, and runs for a
// quarter of the time.
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include <array>
#include <cstdint>

extern "C" long syscall(long number, long a, long b, long c, long d, long e, long f) {
    if (number != SYS_perf_event_open) {
        const auto real = reinterpret_cast<long (*)(long, ...)>(dlsym(RTLD_NEXT, "syscall"));
        return real(number, a, b, c, d, e, f);
    }
    const int file = memfd_create("counter", 0);
    for (std::uint64_t read = 1; read <= 100; ++read) {
        std::array<std::uint64_t, 3> values{1000 * read, 4 * read, read};
        const iovec bytes{values.data(), sizeof values};
        if (pwritev(file, &bytes, 1, static_cast<off_t>((read - 1) * sizeof values)) < 0) return -1;
    }
    return file;
}
