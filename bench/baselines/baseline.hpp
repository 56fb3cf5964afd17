// A baseline is a column that is not a Triptych World. It does a built-in workload's work under
// that workload's name, and must reach the same checksum.
//
// Most baselines run the workload's own code, on a class that imitates a World. That class has
// `create`, `destroy`, `add`, `remove`, `get`, `entityCount` and `each<Types...>(callback)`, in its
// own idiom and with no checks, and Imitation adds the rest.
#pragma once

#include <triptych/bench/registry.hpp>
#include <triptych/core/query/callback.hpp>

#include <functional>
#include <string_view>
#include <vector>

namespace triptych::bench {

/// Changes act at once, and systems run in the order of their registration.
template <class Self, class Handle>
class Imitation {
public:
    using Id = Handle;
    using Entity = Handle;

    /// The callback may take the entity first, and then takes references.
    template <class F>
    void query(F callback) {
        withTypes(decltype(detail::parametersOf(callback)){}, callback);
    }

    template <class... Ts>
    Id spawn(const Ts&... values) {
        const Id entity = self().create();
        (self().template add<Ts>(entity, values), ...);
        return entity;
    }

    void registerSystem(const char* /*name*/, int /*priority*/, std::function<void(Self&)> run) {
        systems_.push_back(std::move(run));
    }

    void update(double /*dt*/) {
        for (const auto& system : systems_) system(self());
    }

    void flushCommands() {}

private:
    friend Self;
    Imitation() = default;

    Self& self() { return static_cast<Self&>(*this); }

    template <class F, class First, class... Rest>
    void withTypes(detail::List<First, Rest...> /*parameters*/, F& callback) {
        using std::remove_cvref_t;
        if constexpr (std::is_same_v<First, Id>) {
            self().template each<remove_cvref_t<Rest>...>(callback);
        } else {
            self().template each<remove_cvref_t<First>, remove_cvref_t<Rest>...>(callback);
        }
    }

    std::vector<std::function<void(Self&)>> systems_;
};

/// One column. `Store` stands where a World would, and holds the data.
template <class Store>
struct Baseline {
    std::string_view name;
    ColumnKind kind = ColumnKind::limit;
    const char* form = "";

    template <template <class> class Workload>
    void add(const char* workload) const {
        variants().push_back(
            {{.name = workload}, name, kind, form, &InstanceOf<Workload<Store>, Store>::setUp});
    }

    /// For built-in workloads, and classes derived from them, which know their names.
    template <template <class> class... Workloads>
    void add() const {
        (add<Workloads>(Workloads<Store>::info.name), ...);
    }
};

}  // namespace triptych::bench
