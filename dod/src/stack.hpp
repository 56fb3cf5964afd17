// Whether an object lives on this thread's stack, and not in the frame of a coroutine.
#pragma once

#include <cstddef>
#include <cstdint>

#include <triptych/dod/page.hpp>

#ifdef __linux__
#include <pthread.h>

// AddressSanitizer may keep locals elsewhere. Weak, since the program may have it and the library
// not. NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" TRIPTYCH_WEAK void* __asan_get_current_fake_stack();
extern "C" TRIPTYCH_WEAK void* __asan_addr_is_in_fake_stack(void*, void*, void**, void**);
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif

namespace triptych::dod {

inline AddressRange askForStack() {
    AddressRange stack;
#ifdef __linux__
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return stack;
    void* low = nullptr;
    pthread_attr_getstack(&attributes, &low, &stack.size);
    pthread_attr_destroy(&attributes);
    stack.low = reinterpret_cast<std::uintptr_t>(low);
#endif
    return stack;
}

inline AddressRange stackOfThisThread() {
    thread_local const AddressRange stack = askForStack();
    return stack;
}

inline bool isOnStack(void* object) {
    const AddressRange stack = stackOfThisThread();
    if (stack.holds(object)) return true;
#ifdef __linux__
    if (__asan_get_current_fake_stack != nullptr && __asan_get_current_fake_stack() != nullptr) {
        return __asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), object, nullptr,
                                            nullptr) != nullptr;
    }
#endif
    // On a fibre, or where the system does not say, callers' frames are taken to be those nearby.
    constexpr std::size_t nearby = std::size_t{64} * 1024;
    const char here = 0;
    return !stack.holds(&here) &&
           AddressRange{reinterpret_cast<std::uintptr_t>(&here), nearby}.holds(object);
}

}  // namespace triptych::dod
