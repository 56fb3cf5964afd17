#include <triptych/archetype/table.hpp>

#include <algorithm>
#include <utility>

namespace triptych::archetype {

Table::Table(std::uint32_t index, TypeMask mask, std::vector<Type> types)
    : index_(index), types_(std::move(types)), mask_(std::move(mask)) {
    shrink(types_);  // so that a table and its copy weigh the same
    columns_.add(typeInfo<EntityId>);
    for (const auto [id, info] : types_) {
        if (!info->isTag && info->fields.empty()) columns_.add(*info, id);
        std::uint8_t field = 0;
        for (const TypeInfo* each : info->fields) columns_.add(*each, id, field++);
        plain_ = plain_ && info->move == nullptr;
    }
}

void Table::reallocate(std::size_t capacity) {
    columns_.reallocate(capacity);
    ids_ = reinterpret_cast<EntityId*>(columns_.list().front().data);
}

// With a little room, so that the first add after a restore does not move the whole table.
void Table::copyRows(const Table& original, std::span<const TypeInfo* const> types) {
    reserved = original.reserved;
    arrivals_ = original.size();
    reallocate(
        std::min(original.capacity(), original.size() + (original.size() + std::size_t{7}) / 8));
    std::vector<const TypeInfo*> byColumn{&typeInfo<EntityId>};
    for (const Column& column : columns())
        byColumn.push_back(column.isPlain ? column.info : types[column.type]);
    columns_.copyRows(original.columns_, byColumn);
}

MemoryUsage Table::memoryUsage() const {
    return MemoryUsage{sizeof(Table), sizeof(Table)} + columns_.memoryUsage() + memoryOf(types_) +
           mask_.memoryUsage();
}

}  // namespace triptych::archetype
