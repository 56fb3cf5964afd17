// The changes that wait in the reference World while a scope is open. Each is a closure that
// applies it, beside a description from which to tell what the World will be like afterwards.
#pragma once

#include <deque>
#include <memory>
#include <set>

#include "state.hpp"

namespace model {

// What a change will do to one component: add `value`, or else remove it.
struct Note {
    Kind kind;
    Handle entity;  // noHandle for all of them
    std::shared_ptr<Value> value;
};

struct Change {
    Work apply;
    std::vector<Note> notes{};
    std::optional<Link> parent{};  // from the child
};

struct Waiting {
    std::deque<Change> changes;
    std::set<Handle> gone;  // destroyed, under Timing::Immediate, by one of the changes

    // These two take what is so now, and return what will be.

    Value* value(Kind kind, Handle entity, Value* value, std::size_t from = 0) const {
        for (; from < changes.size(); ++from) {
            for (const Note& note : changes[from].notes) {
                if (note.kind == kind && (note.entity == entity || note.entity == noHandle)) {
                    value = note.value.get();
                }
            }
        }
        return value;
    }

    [[nodiscard]] Handle parent(Handle child, Handle parent) const {
        for (const Change& change : changes) {
            if (change.parent && change.parent->from == child) parent = change.parent->to;
        }
        return parent;
    }

    // With the descendants that it will have by then.
    void markGone(Handle entity, const State& state) {
        if (!gone.insert(entity).second) return;
        std::vector<Handle> candidates = state.childrenOf(entity);
        for (const Change& change : changes) {
            if (change.parent && change.parent->to == entity) {
                candidates.push_back(change.parent->from);
            }
        }
        for (const Handle child : candidates) {
            if (parent(child, state.parentOf(child)) == entity) markGone(child, state);
        }
    }
};

}  // namespace model
