#include "traffic.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <unordered_map>

namespace triptych::xray {
namespace {

constexpr std::size_t longestSample = 128;

struct LineContents {
    std::vector<std::size_t> fetches;  ///< its stays in the cache, as positions in the step
    std::uint64_t componentBytes = 0;
    bool isSampled = false;
};
using Lines = std::unordered_map<Address, LineContents>;

/// Calls f(contents, mask) for each fetched line that holds some of the piece.
template <class F>
void forEachLineOf(const Piece& piece, Lines& lines, F f) {
    for (Address line = lineOf(piece.address); line < piece.address + piece.size;
         line += lineBytes) {
        const auto found = lines.find(line);
        if (found != lines.end()) f(found->second, maskOf(line, piece.address, piece.size));
    }
}

/// The fetch with which the step has reached half of the entities that it uses. That is the same
/// place in the workload on every backend. The middle fetch is not: where one backend spends most
/// of its lines in the first system, another may spend them in the third.
std::size_t halfway(const std::vector<Fetch>& fetches, const std::vector<Piece>& pieces,
                    Lines& lines) {
    std::unordered_map<std::uint32_t, std::size_t> firstUse;
    for (const Piece& piece : pieces) {
        forEachLineOf(piece, lines, [&](const LineContents& line, std::uint64_t mask) {
            const auto use = std::ranges::find_if(
                line.fetches, [&](std::size_t at) { return (fetches[at].touched & mask) != 0; });
            if (use == line.fetches.end()) return;
            std::size_t& first = firstUse.try_emplace(indexOf(piece.owner), *use).first->second;
            first = std::min(first, *use);
        });
    }
    if (firstUse.empty()) return fetches.size() / 2;
    std::vector<std::size_t> moments;
    moments.reserve(firstUse.size());
    for (const auto& [entity, moment] : firstUse) moments.push_back(moment);
    std::ranges::sort(moments);
    return moments[moments.size() / 2];
}

std::vector<Fetch> sampleOf(const std::vector<Fetch>& fetches, std::size_t start,
                            std::size_t entities) {
    const std::size_t wanted = ((fetches.size() * sampleEntities) + (entities / 2)) / entities;
    const std::size_t length =
        std::min({std::max<std::size_t>(wanted, 1), longestSample, fetches.size()});
    const Fetch* first = fetches.data() + std::min(start, fetches.size() - length);
    return {first, first + length};
}

/// "game::Box<game::Item>" becomes "Box<game::Item>".
std::string shortName(ComponentID type) {
    const std::string name = componentInfo(type).name;
    return name.substr(name.rfind(':', name.find('<')) + 1);
}

/// Cuts a piece at the starts of its fields. C++ cannot name them, so they are numbered.
void addCells(std::vector<Cell>& cells, const Piece& piece,
              const std::vector<std::size_t>& starts) {
    const std::string name = shortName(piece.type);
    if (starts.size() < 2) {
        cells.push_back({piece.address, piece.size, Cell::Kind::field, name, "", ""});
        return;
    }
    for (std::size_t field = 0; field < starts.size(); ++field) {
        if (starts[field] < piece.offset || starts[field] >= piece.offset + piece.size) continue;
        const std::size_t begin = starts[field] - piece.offset;
        const std::size_t end = field + 1 < starts.size()
                                    ? std::min(starts[field + 1] - piece.offset, piece.size)
                                    : piece.size;
        cells.push_back({piece.address + begin, end - begin, Cell::Kind::field,
                         name + "." + std::to_string(field), "", ""});
    }
}

std::size_t bitsIn(std::uint64_t mask) { return static_cast<std::size_t>(std::popcount(mask)); }

}  // namespace

Traffic trafficOf(const bench::Variant& variant, const bench::Params& params,
                  const Subject& subject) {
    const auto instance = variant.setUp(params);
    // A first step plans its queries, which later ones need not do.
    if (variant.info.pace != bench::Pace::once) {
        instance->betweenSteps();
        instance->step();
    }
    instance->betweenSteps();
    const std::vector<Fetch> fetches = fetchesOf([&] { instance->step(); });

    Lines lines(fetches.size());
    for (std::size_t at = 0; at < fetches.size(); ++at) {
        lines[fetches[at].line].fetches.push_back(at);
    }
    std::vector<Piece> fetched;
    subject.forEachPiece(*instance, [&](const Piece& piece) {
        bool isFetched = false;
        forEachLineOf(piece, lines, [&](LineContents& line, std::uint64_t mask) {
            line.componentBytes |= mask;
            isFetched = true;
        });
        if (isFetched) fetched.push_back(piece);
    });

    Traffic traffic;
    traffic.sample = sampleOf(fetches, halfway(fetches, fetched, lines), params.entities);
    for (const Fetch& fetch : traffic.sample) lines[fetch.line].isSampled = true;
    traffic.lines = fetches.size();
    traffic.distinctLines = lines.size();
    for (const Fetch& fetch : fetches) {
        const std::uint64_t components = lines[fetch.line].componentBytes;
        traffic.usefulBytes += bitsIn(fetch.touched & components);
        traffic.bookkeepingBytes += bitsIn(fetch.touched & ~components);
        traffic.hops += bitsIn(fetch.followed);
    }

    // Last, because a second World would have disturbed the heap.
    bench::Params small = params;
    small.entities = std::min<std::size_t>(params.entities, 1000);
    auto offsets = fieldOffsets(variant.info.name, bench::paramsFor(variant.info, small));
    for (const Piece& piece : fetched) {
        bool isSampled = false;
        forEachLineOf(piece, lines, [&](const LineContents& line, std::uint64_t /*mask*/) {
            isSampled = isSampled || line.isSampled;
        });
        if (!isSampled) continue;
        if (piece.type >= offsets.size()) offsets.resize(piece.type + 1);
        addCells(traffic.cells, piece, offsets[piece.type]);
    }
    return traffic;
}

}  // namespace triptych::xray
