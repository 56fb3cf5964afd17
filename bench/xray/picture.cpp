#include "picture.hpp"

#include <array>
#include <set>

#include <fmt/format.h>

namespace triptych::xray {
namespace {

Json drawCell(const Cell& cell, Address line, std::uint64_t touched, std::uint64_t written) {
    constexpr std::array kinds{"field", "pointer", "index"};
    const Address begin = std::max(cell.address, line);
    const std::uint64_t bytes = maskOf(line, cell.address, cell.size);
    return Json::object({{"offset", begin - line},
                         {"size", std::min(cell.address + cell.size, line + lineBytes) - begin},
                         {"kind", kinds[static_cast<std::size_t>(cell.kind)]},
                         {"field", cell.field},
                         {"owner", cell.owner},
                         {"text", begin == cell.address ? cell.text : "…"},
                         {"touched", (touched & bytes) != 0},
                         {"written", (written & bytes) != 0}});
}

Json drawLine(Address line, const std::vector<Cell>& cells, std::uint64_t touched,
              std::uint64_t written) {
    std::vector<Json> spans;
    for (const Cell& cell : cells) {
        if (maskOf(line, cell.address, cell.size) == 0) continue;
        spans.push_back(drawCell(cell, line, touched, written));
    }
    return Json::object({{"address", fmt::format("{:#x}", line)}, {"spans", spans}});
}

/// The cells of one fetch: fields, then the pointers followed, then whatever else was touched.
std::vector<Cell> cellsOf(const Fetch& fetch, const std::vector<Cell>& fields) {
    std::vector<Cell> cells = fields;
    std::uint64_t rest = fetch.touched;
    for (const Cell& cell : fields) rest &= ~maskOf(fetch.line, cell.address, cell.size);
    const auto has = [](std::uint64_t mask, std::size_t byte) {
        return byte < lineBytes && ((mask >> byte) & 1U) != 0;
    };
    for (std::size_t at = 0, size = 1; at < lineBytes; at += size, size = 1) {
        if (!has(rest, at)) continue;
        const bool isPointer = has(fetch.followed, at);
        if (isPointer) size = sizeof(Address);
        while (!isPointer && has(rest & ~fetch.followed, at + size)) ++size;
        cells.push_back({fetch.line + at, size, isPointer ? Cell::Kind::pointer : Cell::Kind::index,
                         "", "", ""});
    }
    return cells;
}

Json drawBlock(const Block& block, const std::vector<Access>& accesses) {
    std::set<Address> addresses;
    for (const Cell& cell : block.cells) {
        addresses.insert({lineOf(cell.address), lineOf(cell.address + cell.size - 1)});
    }
    std::vector<Json> lines;
    for (const Address line : addresses) {
        std::uint64_t touched = 0;
        std::uint64_t written = 0;
        for (const Access& access : accesses) {
            touched |= maskOf(line, access.address, access.size);
            if (access.isStore) written |= maskOf(line, access.address, access.size);
        }
        lines.push_back(drawLine(line, block.cells, touched, written));
    }
    return Json::object({{"title", block.title}, {"lines", lines}});
}

}  // namespace

Json drawSample(const Traffic& traffic) {
    std::vector<Json> lines;
    lines.reserve(traffic.sample.size());
    for (const Fetch& fetch : traffic.sample) {
        lines.push_back(drawLine(fetch.line, cellsOf(fetch, traffic.cells), fetch.touched, 0));
    }
    return lines;
}

Json drawTour(const std::vector<Scene>& scenes) {
    std::vector<Json> steps;
    for (const Scene& scene : scenes) {
        std::vector<Json> blocks;
        blocks.reserve(scene.blocks.size());
        for (const Block& block : scene.blocks) blocks.push_back(drawBlock(block, scene.accesses));
        steps.push_back(Json::object({{"name", scene.name}, {"blocks", blocks}}));
    }
    return steps;
}

}  // namespace triptych::xray
