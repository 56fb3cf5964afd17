#include <triptych/hybrid/plan.hpp>

#include <algorithm>
#include <limits>
#include <span>

namespace triptych::hybrid {

void RowList::divide(const Filter& filter, const SparseSets& sparse) {
    const auto isSparse = [&](ComponentID type) { return sparse.at(type) != nullptr; };
    ofTables_ = ofSets_ = ofBoth_ = {};
    for (const ComponentID type : filter.required) {
        (isSparse(type) ? ofSets_ : ofTables_).required.push_back(type);
    }
    for (const ComponentID type : filter.excluded) {
        (isSparse(type) ? ofSets_ : ofTables_).excluded.push_back(type);
    }
    for (const auto& group : filter.anyOf) {
        Filter& some = std::ranges::all_of(group, isSparse) ? ofSets_ : ofBoth_;
        (std::ranges::any_of(group, isSparse) ? some : ofTables_).anyOf.push_back(group);
    }
    const bool namesSparse = !ofSets_.required.empty() || !ofSets_.excluded.empty() ||
                             !ofSets_.anyOf.empty() || !ofBoth_.anyOf.empty();
    if (namesSparse) matches = {};
    if (!namesSparse) ofTables_ = {};
    namesSparse_ = namesSparse;
    setsSeen_ = sparse.byBit().size();
}

// False if the filter contradicts itself.
bool RowList::setMaskFilter(const SparseSets& sparse) {
    maskFilter_.reset(sparse.sets().width());
    for (const ComponentID type : ofSets_.required) maskFilter_.demand(sparse.at(type)->bit, true);
    for (const ComponentID type : ofSets_.excluded) {
        if (!maskFilter_.demand(sparse.at(type)->bit, false)) return false;
    }
    for (const auto& group : ofSets_.anyOf) {
        maskFilter_.beginGroup();
        for (const ComponentID type : group) maskFilter_.addToGroup(sparse.at(type)->bit);
    }
    return true;
}

// The required set, or the any<> group, with the fewest rows. Returns that number. The choice sets
// the order of visits, so a tie goes to the older set, and never by a type's number.
std::size_t RowList::chooseDrivers(const SparseSets& sparse) {
    const auto byAge = [](const AnySparseSet* set) { return set->bit; };
    std::pair<std::size_t, std::size_t> best{std::numeric_limits<std::size_t>::max(), 0};
    const auto consider = [&](std::span<const ComponentID> types) {
        std::pair<std::size_t, std::size_t> weight{};
        for (const ComponentID type : types) {
            weight.first += sparse.at(type)->len;
            weight.second += sparse.at(type)->bit;
        }
        if (weight >= best) return;
        best = weight;
        drivers_.clear();
        for (const ComponentID type : types) {
            insertByRank<const AnySparseSet*>(drivers_, sparse.at(type), byAge);
        }
    };
    for (const ComponentID& type : ofSets_.required) consider({&type, 1});
    for (const auto& group : ofSets_.anyOf) consider(group);
    return best.first;
}

// A row that is looked up costs several that are sifted. But if the tables hold nothing that the
// query requires, their order is of no use to it. Rows are counted only until there are enough.
bool RowList::chooseToFollow(const Sources& sources) {
    if (ofSets_.required.empty() && ofSets_.anyOf.empty()) return false;
    owners_ = chooseDrivers(sources.sparse);
    const std::size_t enough = ofTables_.required.empty() ? owners_ : 4 * owners_;
    std::size_t rows = 0;
    for (const archetype::Table* table : matches.matching(ofTables_, sources.tables)) {
        rows += table->size();
        if (rows >= enough) break;
    }
    return rows >= enough;
}

// For a few owners among many tables, only their own tables are marked or unmarked.
void RowList::markMatchingTables(const Sources& sources) {
    constexpr std::size_t tablesPerOwner = 16;
    if (owners_ >= sources.tables.indexCount() / tablesPerOwner) {
        isMatching_.assign(sources.tables.indexCount(), 0);
        for (const archetype::Table* table : matches.matching(ofTables_, sources.tables))
            isMatching_[table->index()] = 1;
        return;
    }
    isMatching_.resize(sources.tables.indexCount());
    for (const AnySparseSet* driver : drivers_) {
        for (const std::uint64_t owner : std::span(driver->owner, driver->len)) {
            const archetype::Table& table = sources.tables[sources.entities[EntityId{owner}].table];
            const auto has = [&](ComponentID type) { return table.mask().contains(type); };
            isMatching_[table.index()] = ofTables_.matches(has) ? 1 : 0;
        }
    }
}

template <class Passes>
void RowList::siftTables(Passes passes) {
    matches.list([&](auto append) {
        for (const archetype::Table* table : matches.tables) {
            const EntityId* const ids = table->ids();
            const std::uint32_t size = table->size();
            for (std::uint32_t row = 0; row < size; ++row) {
                const std::uint32_t begin = row;
                while (row < size && passes(ids[row])) ++row;
                if (row != begin) append(table->index(), begin, row);
            }
        }
    });
}

template <class Passes>
void RowList::followDrivers(const Sources& sources, Passes passes) {
    markMatchingTables(sources);
    matches.list([&](auto append) {
        for (std::size_t n = 0; n < drivers_.size(); ++n) {
            const std::span owners(drivers_[n]->owner, drivers_[n]->len);
            for (std::size_t i = 0; i < owners.size(); ++i) {
                constexpr std::size_t ahead = 2 * hooks::prefetchDistance;
                if (hooks::useFastPaths && i + ahead < owners.size())
                    TRIPTYCH_PREFETCH(&sources.entities[EntityId{owners[i + ahead]}]);
                const EntityId id{owners[i]};
                const archetype::Location at = sources.entities[id];
                bool isNew = isMatching_[at.table] != 0 && passes(id);
                for (const AnySparseSet* earlier : std::span(drivers_).first(n)) {
                    isNew = isNew && !sources.sparse.sets().contains(id, earlier->bit);
                }
                if (isNew) append(at.table, at.row, at.row + 1);
            }
        }
    });
}

std::size_t RowList::narrow(const Filter& filter, const Sources& sources) {
    const SparseSets& sparse = sources.sparse;
    const bool follow = chooseToFollow(sources);
    const std::size_t candidates = follow ? owners_ : matches.update(ofTables_, sources);
    const auto isEmpty = [&](ComponentID type) { return sparse.at(type)->len == 0; };
    const bool onlyRequires = ofSets_.anyOf.empty() && ofBoth_.anyOf.empty() &&
                              std::ranges::all_of(ofSets_.excluded, isEmpty);
    const bool isPossible = setMaskFilter(sparse);
    const bool takesWholeTables = onlyRequires && ofSets_.required.empty();
    cost_ = takesWholeTables && !filter.ordered ? matches.cost() : candidates;
    const auto list = [&](auto passes) {
        follow ? followDrivers(sources, passes) : siftTables(passes);
    };
    const auto passesMixedGroups = [&](EntityId id) {
        return ofBoth_.matches([&](ComponentID type) { return sources.has(id, type); });
    };

    if (!isPossible) {
        matches.list([](auto /*append*/) {});
    } else if (onlyRequires && ofSets_.required.size() == 1 && follow) {
        followDrivers(sources, [](EntityId /*id*/) { return true; });
    } else if (!takesWholeTables) {
        maskFilter_.withTest(sparse.sets(), [&](auto passes) {
            if (ofBoth_.anyOf.empty()) return list(passes);
            list([&](EntityId id) { return passes(id) && passesMixedGroups(id); });
        });
    }
    if (filter.ordered) matches.orderByIndex(sources);
    return matches.positions();
}

detail::MatchVersion RowList::matchVersion(const Filter& filter, const Sources& sources) {
    if (!namesSparse(filter, sources)) return matches.matchVersion(filter, sources);
    const bool follows = !filter.ordered && chooseToFollow(sources);
    detail::MatchVersion version =
        matches.matchVersion(ofTables_, sources.tables, !filter.ordered && !follows);
    version.epoch = 2 * (version.epoch + setsSeen_) + (follows ? 1 : 0);
    version.changes += dod::changesFor(filter, sources.sparse.byType(), follows);
    return version;
}

MemoryUsage RowList::memoryOfNarrowing() const {
    return ofTables_.memoryUsage() + ofSets_.memoryUsage() + ofBoth_.memoryUsage() +
           maskFilter_.memoryUsage() + memoryOf(drivers_) + memoryOf(isMatching_);
}

}  // namespace triptych::hybrid
