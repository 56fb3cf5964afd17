// What the two hand-written layouts share: their entity ids, and the workloads that they run.
#pragma once

#include "baselines/baseline.hpp"

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/fields.hpp>
#include <triptych/bench/builtin/iteration.hpp>

namespace triptych::bench::stores {

using namespace builtin;

/// An id has an index in the low half and a version in the high half.
constexpr std::size_t slotOf(std::uint64_t id) { return static_cast<std::uint32_t>(id); }

/// The id that the next occupant of this slot gets.
constexpr std::uint64_t successorOf(std::uint64_t id) { return id + (std::uint64_t{1} << 32U); }

template <class Store, template <class> class OneFieldOn = OneField>
bool addByHand(std::string_view name) {
    Baseline<Store>{name, ColumnKind::handWritten}
        .template add<Create, Destroy, Iterate, Fragmented, TagQuery, Aged, OneFieldOn, RandomGet,
                      WideGet, AddRemove>();
    return true;
}

}  // namespace triptych::bench::stores
