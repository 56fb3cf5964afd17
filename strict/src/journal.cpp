#include <triptych/strict/journal.hpp>

#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>

#include <triptych/core/misuse.hpp>
#include <triptych/core/parallel/lock.hpp>

namespace triptych::strict::journal {
namespace {

struct Journal {
    std::FILE* file;
    detail::Lock lock{};
    std::set<std::string> written{};
};

Journal* open() {
    const char* const path = std::getenv("TRIPTYCH_STRICT_LOG");
    if (path == nullptr || *path == '\0') return nullptr;
    std::FILE* const file = std::fopen(path, "a");
    if (file == nullptr) {
        reportMisuse({"strict"}, "cannot write to \"" + std::string(path) + '"',
                     "name another file in TRIPTYCH_STRICT_LOG, or unset it");
    }
    return new Journal{file};
}

// Never closed, because a static World may have something to say as it dies.
Journal* theJournal() {
    static Journal* const journal = open();
    return journal;
}

}  // namespace

bool isOpen() { return theJournal() != nullptr; }

void note(std::string_view event, CallSite site, std::string_view detail) {
    Journal* const journal = theJournal();
    if (journal == nullptr) return;
    std::string line(event);
    line.append("\t").append(detail).append("\t").append(std::to_string(site.line));
    line.append("\t").append(site.file).append("\n");

    const triptych::detail::Lock::Held held(journal->lock);
    if (!journal->written.insert(line).second) return;
    if (std::fputs(line.c_str(), journal->file) < 0 || std::fflush(journal->file) != 0) {
        reportMisuse({"strict"}, "cannot write to the file in TRIPTYCH_STRICT_LOG",
                     "make room on its disk, and do not close its descriptor");
    }
}

}  // namespace triptych::strict::journal
