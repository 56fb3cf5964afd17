// The observers of a random program. Each notes what it sees, and may then change its own entity.
// It adds or removes only a later kind than its own, so chains of them end.
#pragma once

#include <utility>
#include <vector>

#include "stage.hpp"

namespace model {

class Observers {
public:
    using Connected = std::vector<Step>;  // the step that connected each, in order

    explicit Observers(Stage& stage) : stage_(stage), world_(*stage.world) {}

    bool perform(const Step& step) {
        if (!hasData(step.kind)) return false;
        const Event event = eventOf(step);
        std::erase_if(connected_, [&](const Step& old) {
            return old.kind == step.kind && eventOf(old) == event;
        });
        if (step.target % 4 == 0) {
            world_.observe(event, step.kind, nullptr);
        } else {
            connected_.push_back(step);
            world_.observe(event, step.kind,
                           [this, event, step](Handle entity) { react(event, step, entity); });
        }
        return true;
    }

    [[nodiscard]] const Connected& connected() const { return connected_; }

    void connectOnly(const Connected& wanted) {
        for (const Step& step : std::exchange(connected_, {})) {
            world_.observe(eventOf(step), step.kind, nullptr);
        }
        for (const Step& step : wanted) perform(step);
    }

private:
    static Event eventOf(const Step& step) {
        return step.other % 2 == 0 ? Event::Add : Event::Remove;
    }
    static Kind laterKind(const Step& step) {
        return static_cast<Kind>(static_cast<int>(step.kind) + 1);
    }
    static unsigned reactionOf(const Step& step) { return step.amount % 12U; }

    void react(Event event, const Step& step, Handle entity) {
        const auto kind = static_cast<std::uint64_t>(step.kind);
        stage_.log.seen.push_back({event == Event::Add ? "onAdd" : "onRemove", entity, kind,
                                   bitsOf(world_.read(step.kind, entity))});
        stage_.log.seen.push_back({"an observer sees", entity, kind, world_.componentsOf(entity)});
        const unsigned reaction = reactionOf(step);
        if (reaction < 3) world_.add(laterKind(step), entity, {step.amount, 0});
        if (reaction == 3) world_.remove(laterKind(step), entity);
        if (reaction == 4) world_.destroy(entity);
        if (reaction > 7 && stage_.settings.hasParents()) giveChild(entity, step.filter);
    }

    // From an observer, so the link waits, and a dying parent is dead by the time that it is made.
    // The newcomers have no components, and so wake no observer.
    void giveChild(Handle parent, unsigned variant) {
        Roster& roster = stage_.roster;
        if (roster.generationOf(parent) >= roster.generation() || stage_.isFull()) return;
        const unsigned litter = roster.countLitter(parent, variant);
        Context context{&stage_.log, Free, mix(mix(roster.nameOf(parent) + variant) + litter)};
        const auto newcomer = [&] {
            stage_.enrol(world_.create(), context);
            return context.newest;
        };
        const Handle child = newcomer();
        if (variant % 2 == 0) world_.setParent(child, newcomer());  // which it then leaves
        if (variant % 3 == 0) world_.setParent(newcomer(), child);
        world_.setParent(child, parent);
        if (variant % 5 == 0) world_.setParent(child, noHandle);
        if (variant % 5 == 1) world_.setParent(child, newcomer());
    }

    Stage& stage_;
    Driver& world_;
    Connected connected_;
};

}  // namespace model
