#include <triptych/core/commands/queue.hpp>

#include <algorithm>
#include <bit>

namespace triptych::detail {

void CommandQueue::grow(std::size_t more) {
    constexpr std::size_t firstCapacity = 8;
    if (more > commands_.size() - size()) {
        setCapacity(std::max({size() + more, 2 * commands_.size(), firstCapacity}));
    }
    if (keptIndexed_) extendIndex();
    grantRoom();
}

void CommandQueue::grantRoom() {
    constexpr std::size_t mostUnindexed = 16;
    const std::size_t room = commands_.size() - size();
    limit_ = end_ + (keptIndexed_ ? std::min(room, mostUnindexed) : room);
}

void CommandQueue::setCapacity(std::size_t capacity) {
    std::vector<Command> moved(capacity);
    front_ = moved.data() + front();
    end_ = std::copy(commands_.data(), end_, moved.data());
    commands_.swap(moved);
    grantRoom();
}

void CommandQueue::pushCopy(Command command, const void* original) {
    makeRoom();
    command.value = values_.allocate(command.info->size, command.info->alignment);
    command.info->copy(command.value, original);
    push(command);
}

void CommandQueue::pushMoved(Command command, void* original) {
    makeRoom();
    command.value = values_.allocate(command.info->size, command.info->alignment);
    command.info->moveInto(command.value, original);
    push(command);
}

void CommandQueue::drop() {
    // By position, because a destructor may push. The entity and type stay, for the index.
    for (std::size_t position = 0; position < size(); ++position) {
        const Command command = commands_[position];
        commands_[position] = {.entity = command.entity, .type = command.type};
        if (command.info != nullptr) command.info->dispose(command.value);
    }
}

void CommandQueue::splice(CommandQueue& other) {
    grow(other.size());
    end_ = std::copy(other.front_, other.end_, end_);
    grantRoom();
    other.truncate(0);
    if (keptIndexed_) extendIndex();
}

void CommandQueue::truncate(std::size_t position) {
    for (; older_.size() > position; older_.pop_back()) {
        const Command& newest = commands_[older_.size() - 1];
        if (newest.type == noComponent) continue;
        buckets_[bucketOf(newest.entity, newest.type)] = older_.back();
    }
    if (position == 0) types_.clear();
    end_ = front_ = commands_.data() + position;
    grantRoom();
}

std::size_t CommandQueue::bucketOf(EntityId entity, ComponentID type) const {
    return bucketFor(indexOf(entity) + (std::uint64_t{type} << 24), buckets_.size());
}

void CommandQueue::extendIndex() {
    if (buckets_.size() <= size()) {
        buckets_.assign(std::bit_ceil(2 * size() + 1), 0);
        older_.clear();
    }
    while (older_.size() < size()) {
        const Command& command = commands_[older_.size()];
        if (command.type == noComponent) {
            older_.push_back(0);
            continue;
        }
        if (std::ranges::find(types_, command.type) == types_.end()) types_.push_back(command.type);
        std::uint32_t& bucket = buckets_[bucketOf(command.entity, command.type)];
        older_.push_back(bucket);
        bucket = static_cast<std::uint32_t>(older_.size());
    }
}

// Among the commands that are indexed.
std::uint32_t CommandQueue::find(EntityId entity, ComponentID type) const {
    if (older_.empty()) return 0;
    for (auto link = buckets_[bucketOf(entity, type)]; link > front(); link = older_[link - 1]) {
        const Command& command = commands_[link - 1];
        if (command.entity == entity && command.type == type) return link;
    }
    return 0;
}

const Command* CommandQueue::peek(EntityId entity, ComponentID type) const noexcept {
    const auto affects = [&](const Command& command) {
        return command.type == type && (command.entity == entity || command.entity == nullEntity);
    };
    const std::size_t firstUnindexed = std::max(older_.size(), front());
    std::size_t link = size();
    while (link > firstUnindexed && !affects(commands_[link - 1])) --link;
    if (link == firstUnindexed) link = std::max(find(entity, type), find(nullEntity, type));
    const Command* const found = link != 0 ? &commands_[link - 1] : nullptr;
    return found != nullptr && found->kind != Command::Kind::Nothing ? found : nullptr;
}

const Command* CommandQueue::latest(EntityId entity, ComponentID type) {
    if (!hasWaiting()) return nullptr;
    extendIndex();
    return peek(entity, type);
}

std::vector<const Command*> CommandQueue::addsTo(EntityId entity) const {
    std::vector<const Command*> adds;
    if (!hasWaiting()) return adds;
    const auto consider = [&](ComponentID type) {
        const Command* const last = peek(entity, type);
        if (last != nullptr && last->adds()) adds.push_back(last);
    };
    for (const ComponentID type : types_) consider(type);
    for (const Command& command : std::span(commands_).first(size()).subspan(older_.size())) {
        if (command.entity == entity) consider(command.type);
    }
    std::ranges::sort(adds);
    adds.erase(std::ranges::unique(adds).begin(), adds.end());
    return adds;
}

std::vector<const void*> CommandQueue::valuesOf(EntityId entity, ComponentID type) {
    extendIndex();
    std::vector<const void*> values;
    for (auto link = find(entity, type); link > front(); link = older_[link - 1]) {
        const Command& command = commands_[link - 1];
        if (command.entity != entity || command.type != type) continue;
        if (command.kind != Command::Kind::Nothing) values.push_back(command.value);
    }
    return values;
}

void CommandQueue::shrinkToFit() {
    setCapacity(size());
    buckets_ = std::vector<std::uint32_t>();
    older_ = std::vector<std::uint32_t>();
    values_.shrinkToFit();
}

MemoryUsage CommandQueue::memoryUsage() const {
    return MemoryUsage{size() * sizeof(Command), memoryOf(commands_).held} + memoryOf(buckets_) +
           memoryOf(older_) + memoryOf(types_) + values_.memoryUsage();
}

}  // namespace triptych::detail
