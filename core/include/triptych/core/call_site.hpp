// Where in the user's source a call stands, for the two kinds of World that say so: a profiled one,
// and `strict`. As a default argument, `CallSite site = {}` is the file and line of the caller.
//
// Every other World takes a NoSite in its place, which is empty, and so costs nothing.
#pragma once

#include <string_view>

#include <triptych/core/compiler.hpp>

namespace triptych {

struct CallSite {
    constexpr CallSite(const char* inFile = TRIPTYCH_CALLER_FILE,
                       unsigned atLine = TRIPTYCH_CALLER_LINE)
        : file(inFile), line(atLine) {}

    // For a call that the World makes for itself.
    static constexpr CallSite unknown() { return {"", 0}; }

    constexpr bool operator==(const CallSite& other) const {
        return line == other.line && std::string_view(file) == other.file;
    }

    const char* file;  // as the compiler was given it
    unsigned line;
};

// True for a World whose `get`, `has` and `destroy` know their call sites, so that its Monitor can
// report likely mistakes. Specialise it in the backend's fwd.hpp, because an Entity must know while
// its World is only declared.
template <class World>
inline constexpr bool reportsMistakes = false;

namespace detail {

struct NoSite {
    NoSite() = default;
    constexpr NoSite(CallSite /*unwanted*/) {}
    TRIPTYCH_INLINE static constexpr NoSite unknown() { return {}; }
};

// By address, because the text may have gone with a plugin.
inline bool isSameCall(CallSite a, CallSite b) { return a.line == b.line && a.file == b.file; }
TRIPTYCH_INLINE inline bool isSameCall(NoSite /*a*/, NoSite /*b*/) { return true; }

}  // namespace detail
}  // namespace triptych
