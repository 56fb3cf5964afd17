#include <triptych/core/component/id.hpp>

#include <array>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <triptych/core/misuse.hpp>

#if __has_include(<dlfcn.h>)
#include <dlfcn.h>
#endif

namespace triptych {
namespace {

// Where one copy of a type's static lies.
struct Origin {
    const void* address = nullptr;
    const void* library = nullptr;
    bool exported = false;  // so its library was built to share it
};

Origin originOf(const void* address) {
#if __has_include(<dlfcn.h>)
    Dl_info found{};
    if (dladdr(address, &found) != 0) return {address, found.dli_fbase, found.dli_saddr == address};
#endif
    return {address};
}

bool isLocal(std::string_view name) {
    for (const char* mark : {"anonymous", "unnamed", "lambda", ")::"}) {
        if (name.find(mark) != std::string_view::npos) return true;
    }
    return false;
}

struct Register {
    std::vector<ComponentInfo> types;  // by number
    std::vector<Origin> origins;
    std::map<std::string, ComponentID> bySharedName;
    std::multimap<std::string, ComponentID, std::less<>> byPrintedName;

    [[nodiscard]] bool hasLayoutOf(ComponentID known, const TypeInfo& type) const {
        return types[known].size == type.size && types[known].alignment == type.alignment;
    }

    ComponentID add(const TypeInfo& type, Origin origin) {
        const auto next = static_cast<ComponentID>(types.size());
        origins.resize(next);  // in case the last call ran out of memory half-way
        origins.push_back(origin);
        types.push_back({std::string(type.name()), type.size, type.alignment});
        return next;
    }

    ComponentID findShared(const char* name, const TypeInfo& type, Origin origin) {
        const auto known = bySharedName.find(name);
        if (known != bySharedName.end()) return known->second;
        return bySharedName.emplace(name, add(type, origin)).first->second;
    }

    // The linker would have made these one type, had it seen both libraries. One address twice is
    // a plugin that was loaded again.
    ComponentID findExported(const TypeInfo& type, Origin origin) {
        if (isLocal(type.name())) return add(type, origin);
        bool hasTwin = false;
        for (auto [at, end] = byPrintedName.equal_range(type.name()); at != end; ++at) {
            const Origin known = origins[at->second];
            const bool reloaded = known.address == origin.address;
            if (known.library == origin.library && !reloaded) continue;
            const bool meantToShare = known.exported || origin.exported || reloaded;
            if (meantToShare && hasLayoutOf(at->second, type)) return at->second;
            hasTwin = hasTwin || !reloaded;
        }
        if (hasTwin) {
            detail::warn(fmt::format(
                "two libraries each have a type named {0}, and they count as different types; "
                "to share it, put TRIPTYCH_SHARED_COMPONENT({0}, \"{0}\") after its one "
                "definition, and otherwise put it in an unnamed namespace",
                type.name()));
        }
        return byPrintedName.emplace(type.name(), add(type, origin))->second;
    }
};

struct Registers {
    std::mutex mutex;
    std::array<Register, 2> bySeries;

    Register& of(detail::Series series) { return bySeries[static_cast<std::size_t>(series)]; }
};

// Never destroyed, so that a static World's destructor may still use a type for the first time.
Registers& registers() {
    static auto* const instance = new Registers;
    return *instance;
}

}  // namespace

const void* detail::numbering() { return &registers(); }

ComponentInfo componentInfo(ComponentID type) {
    const std::lock_guard lock(registers().mutex);
    const auto& types = registers().of(detail::Series::Components).types;
    return type < types.size() ? types[type] : ComponentInfo{};
}

ComponentID detail::assignId(std::atomic<ComponentID>& id, Series series, const TypeInfo& type,
                             const char* nameIfShared) {
    const Origin origin = originOf(&id);  // takes the loader's lock, so not under ours
    std::unique_lock lock(registers().mutex);
    if (id != noComponent) return id;  // another thread came first

    Register& known = registers().of(series);
    if (nameIfShared == nullptr) return id = known.findExported(type, origin);
    const ComponentID chosen = known.findShared(nameIfShared, type, origin);
    if (known.hasLayoutOf(chosen, type)) return id = chosen;

    const ComponentInfo other = known.types[chosen];
    lock.unlock();  // the handler is user code
    reportMisuse({"TRIPTYCH_SHARED_COMPONENT"},
                 fmt::format("\"{}\" names one type of size {} and alignment {}, and another of "
                             "size {} and alignment {}",
                             nameIfShared, other.size, other.alignment, type.size, type.alignment),
                 "build both sides from one definition, or give the types different names");
}

}  // namespace triptych
