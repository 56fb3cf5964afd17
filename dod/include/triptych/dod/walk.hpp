// The loops of a query on dod: one over each of a join's runs, and one over the strays between.
#pragma once

#include <cstddef>
#include <cstdint>

#include <triptych/dod/join.hpp>
#include <triptych/dod/run.hpp>

namespace triptych::dod {

template <class Map, class Visit, class... Cursors>
TRIPTYCH_INLINE inline void walkJoin(const Join<Map>& join, std::size_t begin, std::size_t end,
                                     Visit visit, Cursors... cursors) {
    const bool nested = (0 + ... + int{cursors.reconcileSuspended()}) != 0;
    const std::uint64_t* const ids = join.ids();
    const auto* run = begin == 0 ? join.firstRun() : join.runEndingAfter(begin);
    const std::uint32_t* rows = join.entry(join.placeOf(begin, *run).place);

    for (std::size_t position = begin; position < end;) {
        if (position < run->begin && !nested) {
            for (const std::size_t stop = run->begin < end ? run->begin : end; position < stop;
                 ++position) {
                (cursors.startRun(*rows++), ...);
                Run<Cursors...>::lendRow(visit, EntityId{ids[*rows++]}, 0, cursors...);
            }
            continue;
        }
        // A nested query treats each stray as a run of one.
        const bool isStray = position < run->begin;
        const std::size_t start = isStray ? position : run->begin;
        const std::size_t next = isStray ? position + 1 : run->end;
        (cursors.startRun(*rows++), ...);
        const std::uint32_t firstId = isStray ? *rows : run++->firstId;
        ++rows;
        Run<Cursors...>::over(visit, ids + firstId, position - start,
                              (next < end ? next : end) - start, nested, cursors...);
        position = next;
    }
    (static_cast<void>(cursors.reconcileSuspended()), ...);
}

}  // namespace triptych::dod
