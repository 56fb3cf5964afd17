// EnTT's registry in imitation of a World, in three forms: views, groups, and its best user's.
#pragma once

#include "baselines/baseline.hpp"

#include <triptych/bench/builtin/scenario.hpp>

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <span>
#include <tuple>

namespace triptych::bench::stores {

/// entt::entity has room for a million entities. This one keeps its 32 bits, and so its speed, but
/// gives 28 of them to the index.
enum class EnttId : std::uint32_t {};

struct EnttIdTraits {
    using value_type = EnttId;
    using entity_type = std::uint32_t;
    using version_type = std::uint16_t;
    static constexpr entity_type entity_mask = 0xFFFFFFF;
    static constexpr entity_type version_mask = 0xF;
};

}  // namespace triptych::bench::stores

template <>
struct entt::entt_traits<triptych::bench::stores::EnttId>
    : entt::basic_entt_traits<triptych::bench::stores::EnttIdTraits> {
    static constexpr std::size_t page_size = ENTT_SPARSE_PAGE;
};

namespace triptych::bench::stores {

using namespace builtin;

using Registry = entt::basic_registry<EnttId>;
template <class T>
using Pool = Registry::storage_for_type<T>;

/// Visits the first `count` rows of pools that agree on their order, as plain arrays. A callback
/// that takes the entity may destroy it, so that one goes backwards, as EnTT's own loops do.
template <class F, class Lead, class... Others>
void eachInPages(std::size_t count, F f, Lead& lead, Others&... others) {
    constexpr std::size_t pageSize = ENTT_PACKED_PAGE;
    const std::size_t pages = (count + pageSize - 1) / pageSize;
    const auto visit = [&](std::size_t page, auto*... rows) {
        const std::size_t size = std::min(pageSize, count - (page * pageSize));
        if constexpr (std::is_invocable_v<F, decltype(*rows)...>) {
            for (std::size_t i = 0; i < size; ++i) f(rows[i]...);
        } else {
            const EnttId* ids = lead.data() + (page * pageSize);
            for (std::size_t i = size; i-- > 0;) f(ids[i], rows[i]...);
        }
    };
    constexpr bool forwards =
        std::is_invocable_v<F, typename Lead::value_type&, typename Others::value_type&...>;
    for (std::size_t done = 0; done < pages; ++done) {
        const std::size_t page = forwards ? done : pages - 1 - done;
        visit(page, lead.raw()[page], others.raw()[page]...);
    }
}

enum class Form : std::uint8_t {
    view,   ///< direct calls on the registry, and views
    group,  ///< direct calls, and an owning group
    best,   ///< pools in variables, calls on ranges, and a group only for a workload that iterates
};

/// The types of the group. An entity that has two of them has them all.
template <class... Types>
struct Together {};

struct ParentLink {
    EnttId parent;
};

/// The best form keeps in variables the pools of the group, and those of `Others`.
template <Form How, class Group = Together<Position, Velocity>, class... Others>
class Entt;

template <Form How, class... Owned, class... Others>
class Entt<How, Together<Owned...>, Others...>
    : public Imitation<Entt<How, Together<Owned...>, Others...>, EnttId> {
public:
    static constexpr Form form = How;
    static constexpr bool takesRanges = How == Form::best;

    Entt() {
        if constexpr (How == Form::group) group();  // so creating and destroying pay to keep it
        if constexpr (How == Form::best) {
            kept_ = {&registry_.storage<Owned>()..., &registry_.storage<Others>()...};
        }
    }

    Registry& registry() { return registry_; }

    EnttId create() { return registry_.create(); }
    void destroy(EnttId entity) { registry_.destroy(entity); }
    [[nodiscard]] bool isValid(EnttId entity) const { return registry_.valid(entity); }
    std::size_t entityCount() { return registry_.storage<EnttId>().free_list(); }
    void setParent(EnttId child, EnttId parent) { add(child, ParentLink{parent}); }

    template <class T>
    void add(EnttId entity, const T& value) {
        if constexpr (isKept<T>) {
            pool<T>().emplace(entity, value);
        } else {
            registry_.emplace<T>(entity, value);
        }
    }

    template <class T>
    void add(EnttId entity) {
        numberedPool(T{}).emplace(entity);
    }

    template <class T>
    void addOrReplace(EnttId entity, const T& value) {
        if constexpr (!isKept<T>) {
            registry_.emplace_or_replace<T>(entity, value);
        } else if (pool<T>().contains(entity)) {
            pool<T>().get(entity) = value;
        } else {
            add(entity, value);
        }
    }

    template <class T>
    void remove(EnttId entity) {
        pool<T>().erase(entity);
    }

    template <class T>
    T* get(EnttId entity) {
        using Stored = std::remove_const_t<T>;
        if constexpr (How == Form::group && isOwned<Stored>) {
            return &group_.template get<Stored>(entity);
        } else {
            return &pool<Stored>().get(entity);
        }
    }

    template <class... Ts, class F>
    void each(F f) {
        constexpr bool isAlone = sizeof...(Ts) == 1;
        constexpr bool isGrouped = (isOwned<Ts> && ...) && (!isAlone || sizeof...(Owned) == 1);
        if constexpr (How == Form::best && isAlone) {
            eachInPages(pool<Ts...>().size(), f, pool<Ts>()...);
        } else if constexpr (How == Form::best && isGrouped) {
            eachInPages(group().size(), f, pool<Ts>()...);
        } else if constexpr (How == Form::best) {
            entt::basic_view{pool<Ts>()...}.each(f);
        } else if constexpr (How == Form::group && isGrouped) {
            eachInGroup<Ts...>(f);
        } else {
            registry_.view<Ts...>().each(f);
        }
    }

    template <class... Ts>
    std::vector<EnttId> createMany(std::size_t count, const Ts&... values) {
        std::vector<EnttId> made(count);
        registry_.create(made.begin(), made.end());
        (addToRange(made, values), ...);
        return made;
    }

    /// Gives the entity at `i` a component from each `valueOf(i)`.
    template <class... Makers>
    void createRange(std::span<EnttId> entities, Makers... valueOf) {
        registry_.create(entities.begin(), entities.end());
        const auto insert = [&](auto values) {
            registry_.insert<std::ranges::range_value_t<decltype(values)>>(
                entities.begin(), entities.end(), values.begin());
        };
        (insert(std::views::iota(0U) | std::views::transform(valueOf)), ...);
    }

    template <class T>
    void addToRange(std::span<const EnttId> entities, const T& value) {
        registry_.insert(entities.begin(), entities.end(), value);
    }

    template <class T>
    void removeFromRange(std::span<const EnttId> entities) {
        registry_.erase<T>(entities.begin(), entities.end());
    }

    void destroyRange(std::span<const EnttId> entities) {
        registry_.destroy(entities.begin(), entities.end());
    }

private:
    template <class T>
    static constexpr bool isOwned = (std::is_same_v<T, Owned> || ...);
    template <class T>
    static constexpr bool isKept =
        How == Form::best && (isOwned<T> || ... || std::is_same_v<T, Others>);

    template <class T>
    Pool<T>& pool() {
        if constexpr (isKept<T>) {
            return *std::get<Pool<T>*>(kept_);
        } else {
            return registry_.storage<T>();
        }
    }

    /// Named pools of one type are laid out exactly as pools of different types are, and compile
    /// in a fraction of the time.
    template <template <std::size_t> class Family, std::size_t Number>
    auto& numberedPool(Family<Number> /*member*/) {
        return registry_.storage<Family<0>>(entt::type_hash<Family<0>>::value() + Number);
    }

    auto& group() {
        if (!group_) group_ = registry_.group<Owned...>();
        return group_;
    }

    template <class... Ts, class F>
    void eachInGroup(F& f) {
        if constexpr (std::is_invocable_v<F, Ts&...>) {
            group_.each([&f](Owned&... all) { f(std::get<Ts&>(std::tie(all...))...); });
        } else {
            group_.each(
                [&f](EnttId self, Owned&... all) { f(self, std::get<Ts&>(std::tie(all...))...); });
        }
    }

    Registry registry_;
    decltype(registry_.group<Owned...>()) group_;
    std::tuple<Pool<Owned>*..., Pool<Others>*...> kept_;
};

template <class Store>
Baseline<Store> peer(std::string_view name) {
    return {name, ColumnKind::peer};
}

}  // namespace triptych::bench::stores
