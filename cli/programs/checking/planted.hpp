// Read before each file of a program that is built with the sanitizer, and so compiled with that
// file's own flags. If TRIPTYCH_CHECK_PLANT is set, each file commits one of each kind of memory
// error, and the program ends before `main`. proof.py looks for their reports.
//
// The file may be in any standard of C++, and may have macros to define before its first #include.
// So this includes nothing, and gives the C library's functions names of its own.
#pragma once
#pragma GCC system_header

#ifdef __cplusplus

extern "C" {
char* triptychGetenv(const char* name) __asm__("getenv");
int triptychMkdir(const char* path, unsigned mode) __asm__("mkdir");
int triptychDprintf(int file, const char* format, ...) __asm__("dprintf");
unsigned long triptychStrlen(const char* text) __asm__("strlen");
void* triptychMemcpy(void* to, const void* from, unsigned long size) __asm__("memcpy");
unsigned long triptychGetauxval(unsigned long key) __asm__("getauxval");
void triptychExit(int status) __asm__("_exit");
// The sanitizer's own, as for strict's blocks.
void* triptychMalloc(unsigned long size) __asm__("__interceptor_malloc") __attribute__((weak));
void triptychFree(void* block) __asm__("__interceptor_free") __attribute__((weak));
void triptychIgnoreLeaks() __asm__("__lsan_disable") __attribute__((weak));
extern const char triptychElfHeader[] __asm__("__ehdr_start") __attribute__((visibility("hidden")));

// A program that calls these would send the reports where `check` does not look.
void __sanitizer_set_report_path(const char* path) __asm__("triptychKeepReports");
void __sanitizer_set_report_fd(void* file) __asm__("triptychKeepReports");
__attribute__((weak)) void triptychKeepReports() {}
}

namespace {
namespace triptych_planted {

char* volatile stale;
volatile unsigned long sink;

void announce(const char* kind) {
    triptychDprintf(1, "\nplanted\t%s\t%p\t%s\n", kind, static_cast<void*>(stale), __BASE_FILE__);
}

void freeABlock(const char* kind) {
    stale = static_cast<char*>(triptychMalloc(64));
    stale[32] = '\0';
    triptychFree(stale);
    stale = stale + 32;  // past the sanitizer's own note
    announce(kind);
}

__attribute__((noinline)) void readStale() { sink = static_cast<unsigned char>(*stale); }

// Through pointers, or the compiler would put code of its own in place of the calls.
void readInLibrary() {
    __typeof__(&triptychStrlen) volatile const measure = &triptychStrlen;
    __typeof__(&triptychMemcpy) volatile const copy = &triptychMemcpy;
    char bytes[8];
    freeABlock("library");
    measure(stale);
    freeABlock("library");
    copy(bytes, stale, sizeof bytes);
}

__attribute__((noinline)) void leaveALocal() {
    char local = 0;
    stale = &local;
    announce("return");
}

__attribute__((noinline)) void readAfterScope() {
    {
        char local = 0;
        stale = &local;
        announce("scope");
    }
    readStale();
}

// 101 is the first priority that a program may use.
__attribute__((constructor(101))) void start() {
    // A build may run a tool of its own to make assets, and a leak there must not stop it.
    if (triptychIgnoreLeaks) triptychIgnoreLeaks();
    if (const char* const mark = triptychGetenv("TRIPTYCH_CHECK_STARTED")) {
        triptychMkdir(mark, 0700);
    }
    if (!triptychGetenv("TRIPTYCH_CHECK_PLANT")) return;
    freeABlock("read");
    readStale();
    freeABlock("write");
    *stale = 0;
    readInLibrary();
    readAfterScope();
    leaveALocal();
    readStale();
}

// Shared libraries start before the executable, whose files must have their turn too.
__attribute__((constructor(102))) void stop() {
    const unsigned long programHeaders = triptychGetauxval(3);  // AT_PHDR
    const unsigned long ownHeader = reinterpret_cast<unsigned long>(triptychElfHeader);
    if (!triptychGetenv("TRIPTYCH_CHECK_PLANT") || programHeaders - ownHeader > 4096) return;
    triptychDprintf(1, "\nplanted all\n");
    triptychExit(0);
}

}  // namespace triptych_planted
}  // namespace

#endif
