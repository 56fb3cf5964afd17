#include <triptych/archetype/storage.hpp>

#include <utility>

namespace triptych::archetype {

void Storage::toggle(EntityId id, Table::Type type) {
    Table& to = tables_.neighbour(tables_[entities_[id].table], type);
    tables_.makeRoom(to, 1);
    move(id, entities_[id], to);
}

// Growing may run move constructors, whose own changes may move the commands: hence the copy.
bool Storage::growFor(Table& to, std::span<const Command>& changes,
                      std::vector<Command>& copy) noexcept {
    return detail::succeeds([&] {
        if (!to.isPlain()) {
            copy.assign(changes.begin(), changes.end());
            changes = copy;
        }
        tables_.makeRoom(to, 1, Tables::Others::OnlyPlain);
        return true;
    });
}

bool Storage::growAndChange(EntityId id, Table& to, std::span<const Command> changes,
                            bool isNew) noexcept {
    std::vector<Command> copy;
    if (!growFor(to, changes, copy)) return false;
    return isNew ? createAtOnce(id, changes) : changeAtOnce(id, changes);
}

// A type with no TypeInfo is passed over.
Table& Storage::tableWith(std::initializer_list<Table::Type> types) {
    Table* table = &tables_[bare];
    for (const Table::Type type : types) {
        if (type.info == nullptr || table->mask().contains(type.id)) continue;
        table = &tables_.neighbour(*table, type);
    }
    return *table;
}

void Storage::reserveIn(Table& table, std::size_t more) {
    tables_.makeRoom(table, more);
    table.reserved = true;
}

void Storage::carryOutOfLine(Location from, Location now) noexcept { carry(from, now); }

void Storage::copyFrom(const Storage& original, std::span<const TypeInfo* const> types) {
    tables_ = Tables(original.tables_, types);
}

void Storage::swap(Storage& other) noexcept { std::swap(tables_, other.tables_); }

void Storage::shrinkToFit() { tables_.shrinkToFit(entities_); }

std::string Storage::validate() const {
    std::size_t rows = 0;
    for (const Table* table : tables_.oldestFirst()) {
        for (std::uint32_t row = 0; row < table->size(); ++row, ++rows) {
            const EntityId id = table->ids()[row];
            if (!entities_.isLive(id) || entities_[id].table != table->index() ||
                rowOf(id) != row) {
                return "a row and its entity's location disagree";
            }
        }
    }
    return rows == entities_.liveCount() ? tables_.validate() : "a live entity has no row";
}

}  // namespace triptych::archetype
