// Visiting in an order that no backend chooses: by entity index, or by a key. Nothing is moved.
//
// A backend can order its own walks by index (hooks::OrdersWalks). Otherwise, and for a key, the
// World lists the entities, and finds the components of each in turn.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <triptych/core/query/row.hpp>
#include <triptych/core/query/sort_keys.hpp>
#include <triptych/core/world/basic_world.hpp>

namespace triptych {

// Among the indices in [begin, end).
template <class S>
EntityId BasicWorld<S>::firstMatch(const Filter& filter, std::size_t begin, std::size_t end) const {
    for (std::size_t index = begin; index < end && index < entities_.slotCount(); ++index) {
        const EntityId id = entities_.idAt(index);
        const auto holds = [&](ComponentID type) { return storage_.has(id, type); };
        if (entities_.isLiveAt(index) && filter.matches(holds)) return id;
    }
    return nullEntity;
}

// Where matches are many, one has a low index, so a few indices are tried before the walk. Deaths
// make no new match, so after nothing else the search goes on from the last answer.
template <class S>
auto BasicWorld<S>::first(const ComponentQuery& conditions, Site site) const -> Entity {
    constexpr std::size_t visitsPerTry = 8;  // which cost about the same
    BasicWorld& world = forReading();
    QueryScope scope(world, &detail::ignoreOrder, conditions, site, nullptr);
    Prepared& prepared = scope.prepared();
    const std::size_t start = [&] {
        const detail::Lock::Held held(world.readers_);
        return prepared.lastFirstAt == changesButDeaths() ? prepared.lastFirst : 0;
    }();
    EntityId lowest = firstMatch(prepared.filter, start, start + prepared.positions / visitsPerTry);
    if (lowest == nullEntity) {
        const auto keepLowest = [&lowest](EntityId id) {
            if (indexOf(id) < indexOf(lowest)) lowest = id;
        };
        world.walk(detail::List<>{}, prepared, 0, prepared.positions, keepLowest);
    }
    {
        const detail::Lock::Held held(world.readers_);
        prepared.lastFirst = lowest != nullEntity ? indexOf(lowest) : 0;
        prepared.lastFirstAt = changesButDeaths();
    }
    scope.close();
    return world.entity(lowest);
}

template <class S>
void BasicWorld<S>::listMatches(Prepared& prepared) {
    if (prepared.listedAt == revision_) return;
    prepared.listed.clear();
    const std::size_t end = entities_.slotCount();
    for (EntityId id = firstMatch(prepared.filter, 0, end); id != nullEntity;
         id = firstMatch(prepared.filter, indexOf(id) + std::size_t{1}, end)) {
        prepared.listed.push_back(id);
    }
    prepared.listedAt = revision_;
}

template <class S>
template <class Visit, class... Terms>
TRIPTYCH_HOT inline void BasicWorld<S>::visitOne(detail::List<Terms...> /*terms*/, EntityId id,
                                                 const Visit& visit) {
    visit(
        id,
        typename Terms::Pointer{
            std::conditional_t<Terms::optional, detail::HeldIfAny<Found<typename Terms::Component>>,
                               detail::Held<Found<typename Terms::Component>>>(
                find<typename Terms::Component>(id))
                .get()}...);
}

namespace detail {

[[noreturn]] inline void reportUnorderedKey(EntityId id) {
    reportMisuse({"querySorted"}, id, "has a key that < cannot put in order, such as a NaN",
                 "return a number for it");
}

// A callback with the parameters of `keyOf`, which notes each entity's key.
template <class KeyOf, class Params = ParametersOf<KeyOf>>
struct KeyCollector;

template <class KeyOf, class... Params>
struct KeyCollector<KeyOf, List<Params...>> {
    using Returned = std::invoke_result_t<Unwrapped<KeyOf>&, Params...>;
    using Key = typename Owning<std::remove_cvref_t<Returned>>::Type;

    Unwrapped<KeyOf>& keyOf;
    std::vector<Keyed<Key>>& keys;

    TRIPTYCH_HOT void operator()(EntityId id, Params... arguments) const {
        keys.push_back({keyOf(static_cast<Params&&>(arguments)...), indexOf(id)});
        if (holdsNaN(keys.back().key)) [[unlikely]]
            reportUnorderedKey(id);
    }
};

template <class KeyOf>
constexpr bool checkKey() {
    constexpr bool comparable =
        requires(const typename KeyCollector<KeyOf>::Key key) { static_cast<bool>(key < key); };
    static_assert(comparable, "The key of querySorted must return a value that < can compare.");
    return comparable;
}

template <class... Terms>
ComponentQuery requiring(ComponentQuery conditions, List<Terms...> /*terms*/) {
    ((Terms::optional ? conditions : conditions.with<typename Terms::Component>()), ...);
    return conditions;
}

}  // namespace detail

// Every key is taken before the first visit, so the callback may change them.
template <class S>
template <bool ReadOnly, class KeyOf, class F>
TRIPTYCH_HOT inline void BasicWorld<S>::runSorted(const ComponentQuery& conditions, KeyOf& keyOf,
                                                  F& callback, Site site) {
    if constexpr (detail::checkCallback<BasicWorld, KeyOf, ReadOnly>() &&
                  detail::checkCallback<BasicWorld, F, ReadOnly>()) {
        if constexpr (detail::checkKey<KeyOf>()) {
            using Collector = detail::KeyCollector<KeyOf>;
            constexpr detail::TermsOf<BasicWorld, Collector> keyTerms;
            constexpr detail::TermsOf<BasicWorld, F> terms;
            static_cast<void>(signatureOf(terms));  // checks that they break no promise
            QueryScope scope(*this, signatureOf(keyTerms), detail::requiring(conditions, terms),
                             site, ReadOnly ? nullptr : &detail::threadMark);

            std::vector<detail::Keyed<typename Collector::Key>> keys;
            keys.reserve(scope.prepared().positions);
            Collector collect{detail::unwrap(keyOf), keys};
            walk(keyTerms, scope.prepared(), 0, scope.prepared().positions, collect);
            if (const auto* const unordered = detail::sortKeys(keys)) {
                detail::reportUnorderedKey(entities_.idAt(unordered->index));
            }

            const detail::Visitor<BasicWorld, F> visitor{detail::unwrap(callback), this, dt_};
            if constexpr (reportsSlips<BasicWorld>) {
                detail::WalkSoFar soFar;
                const Witness<decltype(visitor)> witness{visitor, this, site, &soFar};
                for (const auto& each : keys) visitOne(terms, entities_.idAt(each.index), witness);
            } else {
                for (const auto& each : keys) visitOne(terms, entities_.idAt(each.index), visitor);
            }
            scope.close();
        }
    }
}

}  // namespace triptych
