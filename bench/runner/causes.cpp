// Why one backend beats another. A count is offered as a cause only if it follows the order of the
// times: where a clearly slower backend has clearly less of it, the text says that instead.
#include "runner/analysis.hpp"
#include "runner/phrases.hpp"
#include "runner/sorting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::bench {
namespace {

/// Something that is counted per entity, and costs time.
struct Burden {
    const char* key;
    const char* name;
    double negligible;  ///< a difference this small costs a few cycles at most
};

constexpr std::array burdens{
    Burden{"cache_misses", "cache misses", 0.01},
    Burden{"instructions", "instructions", 0.1},
    Burden{"lines", "cache lines fetched", 0.01},
    Burden{"pointer_hops", "pointer hops", 0.5},
    Burden{"allocations", "allocations", 0.01},
    Burden{"last_level_misses", "misses of the last cache", 0.01},
    Burden{"branch_misses", "branch misses", 0.01},
};

struct Suspect {
    std::string name;
    Samples times;
    Counts counts;
};

struct Cause {
    double gap = 0;       ///< the ratio of times that `account` is about
    std::string account;  ///< completes "On iterate, "; empty if no count explains any gap
    Words doubts;
};

bool hasMore(const Suspect& one, const Suspect& other, const Burden& burden) {
    constexpr double clearlyMore = 1.15;
    if (!one.counts.contains(burden.key) || !other.counts.contains(burden.key)) return false;
    const double much = one.counts.at(burden.key);
    const double little = other.counts.at(burden.key);
    return much > little * clearlyMore && much - little > burden.negligible;
}

/// Empty if the count never runs against the order. `ranked` has the fastest first.
std::string objectionTo(const Burden& burden, const std::vector<Suspect>& ranked) {
    for (auto slower = ranked.rbegin(); slower != ranked.rend(); ++slower) {
        for (const Suspect& faster : ranked) {
            if (!hasMore(faster, *slower, burden) || !clearlyFaster(faster.times, slower->times)) {
                continue;
            }
            return fmt::format(
                "The {} do not explain the order: {} has fewer than {}, and is slower.",
                burden.name, slower->name, faster.name);
        }
    }
    return {};
}

Cause findCause(std::vector<Suspect> ranked, bool simulated) {
    sortBy(ranked, [](const Suspect& each) { return median(each.times); });
    Cause cause;
    std::vector<Burden> credible;
    for (const Burden& burden : burdens) {
        if (const std::string objection = objectionTo(burden, ranked); objection.empty()) {
            credible.push_back(burden);
        } else {
            cause.doubts.push_back(objection);
        }
    }
    Words unexplained;
    for (const Suspect& rival : ranked) {
        const Suspect& best = ranked.front();
        if (!clearlyFaster(best.times, rival.times)) continue;
        Words more;
        for (const Burden& burden : credible) {
            if (more.size() == 2 || !hasMore(rival, best, burden)) continue;
            more.push_back(fmt::format("{} {} against {}", rounded(rival.counts.at(burden.key)),
                                       burden.name, rounded(best.counts.at(burden.key))));
        }
        if (more.empty()) {
            unexplained.push_back(rival.name);
            continue;
        }
        const Ratio gap = ratioOf(rival.times, best.times);
        cause.gap = gap.value;
        cause.account =
            fmt::format("{} takes {} the time of {}. Per entity it has {}{}.", rival.name,
                        ratioText(gap), best.name, listed(more), simulated ? " (simulated)" : "");
    }
    if (!unexplained.empty()) {
        cause.doubts.push_back(fmt::format("No count taken here explains the lead of {} over {}.",
                                           ranked.front().name, listed(unexplained, "or")));
    }
    return cause;
}

std::string textOf(const Cause& cause) {
    Words sentences = cause.doubts;
    if (!cause.account.empty()) sentences.insert(sentences.begin(), cause.account);
    return joined(sentences, " ");
}

/// Partial counts cover another share of each run, so they cannot be compared.
Counts comparable(const Results& results, const Counts& counters) {
    return results.context.counters == "partial" ? Counts{} : counters;
}

Cause causeOf(const Results& results, const CaseKey& key) {
    std::vector<Suspect> suspects;
    for (const std::string& name : results.contenders()) {
        const Result* result = results.find(key, name);
        if (result == nullptr) continue;
        Counts counts = comparable(results, result->counters);
        counts["allocations"] = result->allocationsPerStep / static_cast<double>(key.entities);
        for (const Traffic& seen : results.traffic) {
            if (seen.key != key || seen.backend != name) continue;
            counts["lines"] = seen.lines;
            counts["pointer_hops"] = seen.pointerHops;
        }
        suspects.push_back({name, result->samples, counts});
    }
    return findCause(suspects, results.context.counters == "simulated");
}

Cause causeOf(const Results& results, const Part& like) {
    std::vector<Suspect> suspects;
    for (const std::string& name : results.contenders()) {
        if (const Part* part = results.findPart(like, name)) {
            suspects.push_back({name, part->ms, comparable(results, part->counters)});
        }
    }
    return findCause(suspects, results.context.counters == "simulated");
}

/// Names the system, or failing that the query, where the fastest of the beaten loses most.
std::string placeOfGap(const Results& results, const Case& row) {
    const Words& winners = row.verdict.winners;
    const Result* next = nullptr;
    for (const std::string& name : results.contenders()) {
        const Result* result = results.find(row.key, name);
        if (result == nullptr || winners.empty() || contains(winners, name)) continue;
        if (next == nullptr || result->ratio.value < next->ratio.value) next = result;
    }
    if (next == nullptr) return {};
    for (const std::string_view kind : {"system", "query"}) {
        std::string text;
        double widest = 0;
        for (const Part& slow : results.parts) {
            if (slow.key != row.key || slow.backend != next->backend || slow.kind != kind) continue;
            const Part* fast = results.findPart(slow, winners.front());
            if (fast == nullptr || !clearlyFaster(fast->ms, slow.ms)) continue;
            if (const double gap = median(slow.ms) - median(fast->ms); gap > widest) {
                widest = gap;
                text = fmt::format("{} loses most to {} in the {} {}: {} ms against {}.",
                                   slow.backend, fast->backend, kind, slow.name,
                                   rounded(median(slow.ms)), rounded(median(fast->ms)));
            }
        }
        if (!text.empty()) return text;
    }
    return {};
}

}  // namespace

void addCauses(Results& results) {
    for (Part& part : results.parts) {
        if (!part.counters.empty()) part.why = textOf(causeOf(results, part));
    }
    for (Case& row : results.cases) {
        Words sentences{placeOfGap(results, row)};
        if (!results.program) sentences.push_back(textOf(causeOf(results, row.key)));
        std::erase(sentences, "");
        row.why = joined(sentences, " ");
    }
}

std::string clearestCause(const Results& results) {
    if (results.cases.size() == 1) return results.cases.front().why;
    std::string text;
    double widest = 0;
    for (const CaseKey& key : sharedCases(results, results.contenders())) {
        if (const Cause cause = causeOf(results, key); cause.gap > widest) {
            widest = cause.gap;
            text = fmt::format("On {}, {}", labelOf(results, key), cause.account);
        }
    }
    return text;
}

}  // namespace triptych::bench
