// Why `load` refused a stream. A bad file is no mistake of the program's, so it is an exception,
// and is misuse only where exceptions are off.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <triptych/core/misuse.hpp>

namespace triptych {

class LoadError : public std::runtime_error {
public:
    enum class Cause { NotASave, Damaged, Newer, OtherTypes };

    LoadError(Cause cause, const std::string& message)
        : std::runtime_error(message), cause_(cause) {}

    [[nodiscard]] Cause cause() const { return cause_; }

private:
    Cause cause_;
};

namespace detail::saving {

// Each `load` says how to throw on its thread, or with null that it cannot, because the program
// and the library may differ in whether exceptions are on.
using Thrower = void (*)(const LoadError& error);
void throwRefusalsWith(Thrower thrower);

[[noreturn]] TRIPTYCH_COLD void refuse(LoadError::Cause cause, std::string_view why,
                                       std::string_view remedy);
[[noreturn]] TRIPTYCH_COLD void refuseDamaged(std::string_view sign);
[[noreturn]] TRIPTYCH_COLD void refuseNotASave();

inline void damagedUnless(bool sound, const char* sign) {
    if (!sound) refuseDamaged(sign);
}

}  // namespace detail::saving
}  // namespace triptych
