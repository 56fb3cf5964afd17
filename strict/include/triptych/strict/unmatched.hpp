// Writes in the journal why a query has found nothing. Only the end of the run shows whether it
// never does, so `check` draws the conclusion: see checking/unmatched.py for the events.
//
// An entity is a *candidate* if it has every type that the query asks for, whatever else it has.
#pragma once

#include <memory>

#include <triptych/core/call_site.hpp>
#include <triptych/core/query/filter.hpp>
#include <triptych/strict/values.hpp>

namespace triptych::strict {

class UnmatchedQueries {
public:
    explicit UnmatchedQueries(const Values& values);
    ~UnmatchedQueries();
    UnmatchedQueries(const UnmatchedQueries&) = delete;
    UnmatchedQueries& operator=(const UnmatchedQueries&) = delete;

    void queryRan(CallSite site, const Filter& filter, bool matched);
    void typeAdded(EntityId id, ComponentID type);

private:
    struct History;
    History& history();

    const Values& values_;
    std::unique_ptr<History> history_;  // null until it is told of something
};

}  // namespace triptych::strict
