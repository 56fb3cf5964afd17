// A layout for each type, known as the program is compiled. Every call goes straight to the place
// where its type is kept: places.hpp has the drawing. `Layouts::of<T>()` gives the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

#include <triptych/core/component/layout.hpp>
#include <triptych/dod/run.hpp>
#include <triptych/hybrid/cursors.hpp>
#include <triptych/hybrid/places.hpp>

namespace triptych::hybrid {

template <class Layouts>
class Storage : public Places {
public:
    template <class T>
    static constexpr Layout layoutOf = [] {
        constexpr Layout layout = Layouts::template of<T>();
        if constexpr (layout == Layout::fields) {
            static_assert(soa::is_split<T>,
                          "The layout `fields` needs a struct that can be split: a plain one of "
                          "two or more fields, with no array. Choose `table` or `sparse`.");
            return soa::is_split<T> ? layout : Layout::table;
        }
        return layout;
    }();

private:
    template <class... Ts>
    static constexpr bool areWholeInTables = ((layoutOf<Ts> == Layout::table) && ...);
    template <class T>
    using Pointer =
        std::conditional_t<layoutOf<T> == Layout::fields, dod::SplitPointer<T, FieldsHome<T>>, T*>;

public:
    using Places::Places;

    template <class T>
    TRIPTYCH_INLINE Pointer<T> find(EntityId id) {
        if constexpr (layoutOf<T> == Layout::table) {
            return InTables::find<T>(id);
        } else if constexpr (layoutOf<T> == Layout::sparse) {
            return sparse_.find<SparseSet<T>>(id, lookupId<T>());
        } else {
            const ComponentID type = lookupId<T>();
            if (!entities_.isLive(id) || !InTables::has(id, type)) return nullptr;
            return {static_cast<const Fields<T>&>(*fields_[type]), indexOf(id)};
        }
    }

    template <class T>
    Pointer<T> insert(EntityId id, T&& value) {
        if constexpr (layoutOf<T> == Layout::table) {
            return InTables::insert(id, static_cast<T&&>(value));
        } else if constexpr (layoutOf<T> == Layout::sparse) {
            return sparse_.insert(obtainSet<T>(), id, static_cast<T&&>(value));
        } else {
            if (InTables::has(id, componentId<T>())) return nullptr;
            toggle(id, typeInTables<T>());
            fieldsOf(componentId<T>())->store(locationOf(id), TRIPTYCH_ADDRESS_OF(value));
            return find<T>(id);
        }
    }

    template <class T>
    void erase(EntityId id) {
        if constexpr (layoutOf<T> == Layout::table) {
            InTables::erase<T>(id);
        } else if constexpr (layoutOf<T> == Layout::sparse) {
            eraseQuickly<T>(id, componentId<T>());
        } else if (InTables::has(id, componentId<T>())) {
            toggle(id, typeInTables<T>());
            endLoan(id, componentId<T>());
        }
    }

    template <class... Terms, class Visit>
    TRIPTYCH_INLINE void walk(const Plan& plan, std::size_t begin, std::size_t end, Visit visit) {
        const archetype::Matches& matches =
            plan.forWalk([this] { return sources(); }, begin, end).matches;
        if constexpr (areWholeInTables<typename Terms::Component...>) {
            walkMatches<Terms...>(matches, begin, end, visit);
        } else if (begin != end) {  // or a required type may have no place yet
            walkWith(matches, begin, end, visit, cursorFor<Terms, !Visit::unaliased>()...);
        }
    }

    // The hooks that depend on a type, defined in hooks.hpp.
    template <class T>
    Pointer<T> insertQuickly(EntityId id, ComponentID type, const T& value);
    template <class T>
    bool eraseQuickly(EntityId id, ComponentID type);
    template <class... Ts, class Start>
    void nextRun(const Plan& plan, std::size_t& place, Start start);
    template <class... Ts>
    void reserve(std::size_t more);
    template <class Acquire, class... Ts>
    void createMany(std::size_t count, Acquire acquire, const Ts&... values);

private:
    template <class T>
    SparseSet<T>& obtainSet() {
        const ComponentID type = componentId<T>();
        if (auto* const set = sparse_.at<SparseSet<T>>(type)) return *set;
        Changer changer = nullptr;
        if constexpr (dod::OnlyBytes<T>) changer = &dod::changeOneOrAlikeOf<T, SparseSet<T>>;
        expectSparse(type, changer);
        return sparse_.obtain<SparseSet<T>>(type);
    }

    // Makes a place for T. It has no TypeInfo if that is not in the tables.
    template <class T>
    archetype::Table::Type typeInTables() {
        const ComponentID type = componentId<T>();
        if constexpr (layoutOf<T> == Layout::fields) {
            if (fieldsOf(type) == nullptr) adoptFields(type, Fields<T>::make());
            return {type, &soa::columns<T>::type_info};
        } else {
            return {type, layoutOf<T> == Layout::table ? &typeInfo<T> : nullptr};
        }
    }

    template <class Term, bool Entered>
    TRIPTYCH_RELEASE_INLINE auto cursorFor() const {
        using T = typename Term::Component;
        const ComponentID type = componentId<T>();
        if constexpr (layoutOf<T> == Layout::table) {
            return TableCursor<Term>(tables_.edgesOf(type));
        } else if constexpr (layoutOf<T> == Layout::sparse) {
            return SparseCursor<Term>(sparse_.at<SparseSet<T>>(type));
        } else {
            return FieldsCursor<Term, Entered>(static_cast<const Fields<T>*>(fieldsOf(type)),
                                               tables_.edgesOf(type), entities_);
        }
    }

    template <class Visit, class... Cursors>
    TRIPTYCH_INLINE void walkWith(const archetype::Matches& matches, std::size_t begin,
                                  std::size_t end, Visit visit, Cursors... cursors) const {
        const bool nested = (0 + ... + int{cursors.reconcileSuspended()}) != 0;
        matches.forEachRowRange(
            begin, end,
            [&](std::uint32_t table, std::size_t from, std::size_t to) TRIPTYCH_INLINE_LAMBDA {
                const EntityId* const ids = tables_[table].ids();
                (cursors.startTable(table, ids), ...);
                dod::Run<Cursors...>::over(visit, ids, from, to, nested, cursors...);
            },
            [&](std::uint32_t table, std::size_t row) TRIPTYCH_INLINE_LAMBDA {
                TRIPTYCH_PREFETCH(tables_[table].ids() + row);
                (cursors.prefetch(table, row), ...);
            });
        (static_cast<void>(cursors.reconcileSuspended()), ...);
    }

    template <class... Ts, class Start>
    bool startSideBySide(const archetype::Matches& matches, std::size_t& position, Start start);
    template <class T>
    void fillAnywhere(const archetype::Table& table, std::size_t first, const T& value);
    template <class T>
    [[nodiscard]] std::size_t sideBySide(const EntityId* ids, std::size_t most) const;
};

}  // namespace triptych::hybrid

#include <triptych/hybrid/hooks.hpp>
