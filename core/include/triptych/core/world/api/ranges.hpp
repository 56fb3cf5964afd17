// `for (auto [entity, position] : world.each<Position>())`. The range is the query's scope, and
// each Row is a loan, so every way out of the loop ends both.
//
// The matches come as runs: entities whose components lie side by side. Within a run, a step is one
// addition. On a backend that gives no runs, and for parentsFirst, each match is a run of one.
#pragma once

#include <cstddef>
#include <cstring>
#include <exception>
#include <type_traits>
#include <utility>

#include <triptych/core/query/row.hpp>
#include <triptych/core/world/basic_world.hpp>

namespace triptych {

// The matches of a plan. It holds no scope, so a standard view can own it.
template <class S>
template <std::size_t... N, class... Ts>
class BasicWorld<S>::Rows<std::index_sequence<N...>, Ts...> {
public:
    using Row = detail::Row<Entity, std::index_sequence<N...>, Pointer<Ts>...>;
    struct End {};

    struct Run : detail::Nth<N, Found<Ts>>... {  // the components of its first entity
        std::conditional_t<hooks::GivesRuns<S>, const void*, EntityId> ids{};
        std::size_t rows = 0;   // none, after the last run
        std::size_t place = 0;  // of the next run
    };

    class Iterator {
    public:
        using value_type = Row;
        using difference_type = std::ptrdiff_t;

        TRIPTYCH_INLINE Row operator*() const {
            EntityId id = nullEntity;
            if constexpr (hooks::GivesRuns<S>) {
                std::memcpy(&id, static_cast<const std::byte*>(run_.ids) + row_ * sizeof id,
                            sizeof id);
            } else {
                id = run_.ids;
            }
            return Row(Entity(id, world_), atRow<Ts>(detail::nth<N>(run_))...);
        }

        TRIPTYCH_INLINE Iterator& operator++() {
            if (++row_ == run_.rows) [[unlikely]] {
                run_ = runAt(*world_, *prepared_, run_.place, isListed_);
                row_ = 0;
            }
            return *this;
        }
        void operator++(int) { ++*this; }

        // This cannot change within a run, so the compiler finds an inner loop that it can
        // vectorise.
        TRIPTYCH_INLINE bool operator==(End /*end*/) const { return run_.rows == 0; }

    private:
        friend Rows;

        TRIPTYCH_RELEASE_INLINE Iterator(BasicWorld& world, const Prepared& prepared, bool isListed)
            : world_(&world),
              prepared_(&prepared),
              run_(runAt(world, prepared, 0, isListed)),
              isListed_(isListed) {}

        template <class T>
        [[nodiscard]] TRIPTYCH_INLINE Found<T> atRow(Found<T> first) const {
            if constexpr (hooks::GivesRuns<S> && !TagType<Stored<T>>) {
                return first + row_;
            } else {
                return first;
            }
        }

        BasicWorld* world_;
        const Prepared* prepared_;
        Run run_;
        std::size_t row_ = 0;
        bool isListed_;
    };

    TRIPTYCH_RELEASE_INLINE Rows(BasicWorld& world, Prepared& prepared)
        : world_(&world), prepared_(&prepared) {
        if constexpr (!hooks::GivesRuns<S>) isListed_ = world.queries_.listIfLoopedBefore(prepared);
    }

    [[nodiscard]] TRIPTYCH_RELEASE_INLINE Iterator begin() const {
        return {*world_, *prepared_, isListed_};
    }
    [[nodiscard]] TRIPTYCH_INLINE End end() const { return {}; }

    // For queryRuns. The first `place` is 0.
    [[nodiscard]] TRIPTYCH_INLINE Run runAt(std::size_t place) const {
        return runAt(*world_, *prepared_, place, isListed_);
    }

private:
    // In line, it would hide the inner loop from GCC.
    TRIPTYCH_NOINLINE static Run runAt(BasicWorld& world, const Prepared& prepared,
                                       std::size_t place, [[maybe_unused]] bool isListed) {
        Run run{detail::Nth<N, Found<Ts>>()...};
        const auto start = [&](decltype(Run::ids) ids, std::size_t rows, Found<Ts>... first) {
            run = {detail::Nth<N, Found<Ts>>(first)..., ids, rows};
        };
        if constexpr (hooks::GivesRuns<S>) {
            if (!prepared.filter.parentsFirst) [[likely]] {
                world.registry_.storage().template nextRun<Stored<Ts>...>(prepared.plan, place,
                                                                          start);
            } else if (place < prepared.listed.size()) {
                const EntityId& id = prepared.listed[place++];
                start(&id, 1, world.registry_.template find<Stored<Ts>>(id)...);
            }
        } else {
            EntityId id = nullEntity;
            if (!isListed) {
                id = world.registry_.firstMatch(prepared.filter, place,
                                                world.registry_.entities().slotCount());
                place = indexOf(id) + std::size_t{1};
            } else if (place < prepared.listed.size()) {
                id = prepared.listed[place++];
            }
            if (id != nullEntity) start(id, 1, world.registry_.template find<Stored<Ts>>(id)...);
        }
        run.place = place;
        world.monitor_.onRangeRows(prepared.plan, run.rows);
        return run;
    }

    BasicWorld* world_;
    const Prepared* prepared_;
    bool isListed_ = false;
};

// Rows, or a standard view of them, with the scope that keeps them still.
template <class S>
template <class View>
class BasicWorld<S>::Range {
public:
    using Iterator = decltype(std::declval<View&>().begin());

    // Ranges may end in any order, in coroutines, so one leaves no thread's mark.
    TRIPTYCH_RELEASE_INLINE Range(BasicWorld& world, detail::Signature signature,
                                  const ComponentQuery& conditions, Site site)
        : world_(world),
          scope_(world.queries_, signature, conditions, site, nullptr),
          view_(world, scope_.prepared()) {}
    Range(BasicWorld& world, Prepared& inUse, View&& view)
        : world_(world), scope_(world.queries_, inUse), view_(std::move(view)) {}

    // Applies the changes that waited. Their exception comes out, unless another is in flight.
    TRIPTYCH_RELEASE_INLINE ~Range() noexcept(false) {
        if (std::uncaught_exceptions() == exceptionsAtStart_) scope_.close();
    }

    Range(const Range&) = delete;
    Range& operator=(const Range&) = delete;

    [[nodiscard]] TRIPTYCH_RELEASE_INLINE Iterator begin() const { return view_.begin(); }
    [[nodiscard]] TRIPTYCH_INLINE auto end() const { return view_.end(); }

    // A standard view cannot own what may throw as it ends. So here the range owns the view, and
    // the result has a scope of its own, because this temporary dies before the loop begins.
    template <class Adaptor>
    auto operator|(Adaptor&& adaptor) && {
        using Result = decltype(std::move(view_) | std::forward<Adaptor>(adaptor));
        if constexpr (requires { typename Result::allocator_type; }) {
            return std::move(view_) | std::forward<Adaptor>(adaptor);  // from std::ranges::to
        } else {
            return Range<Result>(world_, scope_.prepared(),
                                 std::move(view_) | std::forward<Adaptor>(adaptor));
        }
    }

private:
    BasicWorld& world_;
    int exceptionsAtStart_ = std::uncaught_exceptions();
    QueryScope scope_;
    mutable View view_;  // a filter has no const begin()
};

template <class S>
template <bool ReadOnly, class... Ts>
TRIPTYCH_RELEASE_INLINE inline auto BasicWorld<S>::rangeOf(const ComponentQuery& conditions,
                                                           Site site) {
    constexpr bool valid = (Component<Ts> && ...) && detail::distinct<Stored<Ts>...> &&
                           (!ReadOnly || (std::is_const_v<Ts> && ...));
    static_assert(valid,
                  "each takes component types, once each, as T or const T, and on a const World "
                  "as const T. Reach an optional one through entity.get<T>().");
    if constexpr (valid && detail::checkNoneFromParent<Ts...>()) {
        return Range<Rows<std::index_sequence_for<Ts...>, Ts...>>(
            *this, signatureOf(detail::List<Term<Ts, false>...>{}), conditions, site);
    }
}

}  // namespace triptych
