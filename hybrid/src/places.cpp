#include <triptych/hybrid/places.hpp>

#include <utility>

namespace triptych::hybrid {

std::size_t Places::prepare(const Filter& filter, Plan& plan) const {
    return plan.prepare(filter, sources());
}

void Places::adoptFields(ComponentID type, std::unique_ptr<AnyFields> made) {
    if (type >= fields_.size()) fields_.resize(type + std::size_t{1});
    made->whereabouts = {&entities_, &tables_, type};
    fields_[type] = std::move(made);
}

void Places::expectSparse(ComponentID type, Changer changer) {
    sparse_.reserveSlots(entities_.slotCount());
    if (type >= changers_.size()) changers_.resize(type + std::size_t{1});
    changers_[type] = changer;
}

void Places::endLoans(EntityId id) const noexcept {
    for (const archetype::Table::Type type : tableOf(id).types()) {
        if (!type.info->fields.empty()) endLoan(id, type.id);
    }
}

void Places::reconcileLoans() noexcept {
    for (const auto& each : fields_) {
        if (each) each->ledger.reconcileThisThread();
    }
}

// As archetype does it, with the sparse types left out of the way between tables.
bool Places::changeMixed(EntityId id, std::span<const Command> changes, bool isNew) noexcept {
    const std::uint32_t from = isNew ? archetype::bare : entities_[id].table;
    archetype::Table* const to =
        follow(from, changes, [this](ComponentID type) { return isSparse(type); });
    if (to == nullptr) return false;
    const bool moves = isNew || to->index() != from;
    if (moves && to->isFull()) [[unlikely]] {
        std::vector<Command> copy;
        return growFor(*to, changes, copy) && changeMixed(id, changes, isNew);
    }
    if (!changeSparse(id, changes)) return false;

    for (const Command& change : changes) {
        if (const AnyFields* const fields = fieldsOf(change.type)) {
            change.value != nullptr ? fields->store({to->index(), to->size()}, change.value)
                                    : endLoan(id, change.type);
        } else if (!isSparse(change.type)) {
            writeNextRow(*to, change);
        }
    }
    if (isNew) {
        entities_[id] = enter(*to, id);
    } else if (moves) {
        move(id, entities_[id], *to);
    }
    return true;
}

// All or none. The adds go first, since they can fail, and are undone by dropping last rows. That
// gives the same result unless a removal comes before an add of its type, which then fails.
bool Places::changeSparse(EntityId id, std::span<const Command> changes) noexcept {
    for (std::size_t done = 0; done < changes.size(); ++done) {
        const Command& change = changes[done];
        if (!isSparse(change.type)) continue;
        const bool goesOn = change.value != nullptr
                                ? sparse_.insertBytes(*sparse_.at(change.type), id, change.value)
                                : sparse_.has(id, change.type);
        if (goesOn) continue;
        for (const Command& made : changes.first(done)) {
            if (isSparse(made.type) && made.value != nullptr)
                sparse_.erase(*sparse_.at(made.type), id);
        }
        return false;
    }
    for (const Command& change : changes) {
        if (isSparse(change.type) && change.value == nullptr)
            sparse_.erase(*sparse_.at(change.type), id);
    }
    return true;
}

void Places::copyFrom(const Places& original, std::span<const TypeInfo* const> types) {
    Places copy(entities_);
    copy.InTables::copyFrom(original, types);
    copy.sparse_ = original.sparse_.copy(types);
    for (const auto& each : original.fields_) {
        copy.fields_.push_back(each ? each->newEmpty() : nullptr);
    }
    copy.changers_ = original.changers_;
    swap(copy);
}

void Places::swap(Places& other) noexcept {
    InTables::swap(other);
    std::swap(sparse_, other.sparse_);
    fields_.swap(other.fields_);
    changers_.swap(other.changers_);
    pointFieldsHere();
    other.pointFieldsHere();
}

void Places::pointFieldsHere() noexcept {
    for (ComponentID type = 0; type < fields_.size(); ++type) {
        if (AnyFields* const fields = fieldsOf(type))
            fields->whereabouts = {&entities_, &tables_, type};
    }
}

void Places::shrinkToFit() {
    InTables::shrinkToFit();
    shrink(fields_);
    shrink(changers_);
    if (hasSparse()) sparse_.shrinkToFit(entities_);
}

MemoryUsage Places::memoryUsage() const {
    MemoryUsage total =
        InTables::memoryUsage() + sparse_.memoryUsage() + memoryOf(fields_) + memoryOf(changers_);
    for (const auto& each : fields_) {
        if (each) total += each->ledger.memoryUsage();
    }
    return total;
}

std::string Places::validate() const {
    const std::string ofTables = InTables::validate();
    return ofTables.empty() && hasSparse() ? sparse_.validate(entities_) : ofTables;
}

}  // namespace triptych::hybrid
