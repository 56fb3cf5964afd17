#include "support/files.hpp"

#include "support/error.hpp"
#include "support/words.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <iterator>

namespace triptych::bench {
namespace fs = std::filesystem;
namespace {

/// The file itself, so that writing through a symbolic link leaves the link in place.
Path resolved(const Path& path) { return fs::weakly_canonical(fs::absolute(path)); }

/// Whether the text is such a file, as this release or an earlier one writes it.
bool isOfKind(const std::string& text, FileKind kind) {
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    const bool isJson = text.starts_with('{') && has("\"format\"");
    const bool isPage = text.starts_with("<!DOCTYPE html>") && has("<title>Triptych: ");
    const bool isXrayPage = has("<title>Triptych: memory x-ray");
    switch (kind) {
        case FileKind::results:
            return isJson && has("\"results\"") && has("\"context\"");
        case FileKind::csv:
            return text.starts_with("workload,backend,");
        case FileKind::latex:
            return text.starts_with("% Needs \\usepackage{booktabs");
        case FileKind::report:
            return isPage && !isXrayPage;
        case FileKind::xrayFigures:
            return isJson && has("\"line_bytes\"") && !has("\"context\"");
        case FileKind::xrayPage:
            return isPage && isXrayPage;
    }
    return false;
}

void checkKind(const OutputFile& output) {
    constexpr std::array names{"a results file", "a CSV of results", "a LaTeX table of results",
                               "a report",       "an x-ray's JSON",  "an x-ray's page"};
    if (!fs::exists(output.path) || fs::is_empty(output.path)) return;
    if (isOfKind(readFile(output.path), output.kind)) return;
    fail("'{}' is not {}, and writing one there would lose it; name another file, or delete it",
         output.path.string(), names.at(static_cast<std::size_t>(output.kind)));
}

}  // namespace

std::string readFile(const Path& path) {
    if (fs::is_directory(path)) fail("cannot read '{}': it is a directory", path.string());
    std::ifstream file(path, std::ios::binary);
    if (!file) fail("cannot read '{}': {}", path.string(), std::strerror(errno));
    return {std::istreambuf_iterator<char>(file), {}};
}

void checkWritable(const Path& path) {
    const bool exists = fs::exists(path);
    if (!path.has_filename() || (exists && !fs::is_regular_file(path))) {
        fail("cannot write '{}': it is not an ordinary file", path.string());
    }
    const Path directory = resolved(path).parent_path();
    if (!fs::is_directory(directory)) {
        fail("cannot write '{}': there is no directory '{}'", path.string(), directory.string());
    }
    if (access(directory.c_str(), W_OK) != 0 || (exists && access(path.c_str(), W_OK) != 0)) {
        fail("cannot write '{}': {}", path.string(), std::strerror(errno));
    }
}

void checkOutputs(const std::vector<OutputFile>& outputs, const std::vector<Path>& inputs) {
    Words taken;
    for (const Path& input : inputs) {
        if (!input.empty()) taken.push_back(resolved(input));
    }
    for (const auto& [output, kind] : outputs) {
        if (output.empty()) continue;
        checkWritable(output);
        const std::string place = resolved(output);
        if (contains(taken, place)) {
            fail("'{}' is named twice, and writing it would lose a file", output.string());
        }
        taken.push_back(place);
    }
    for (const OutputFile& output : outputs) checkKind(output);
}

void keepEarlier(const Path& path) {
    const Path folder = fs::absolute(path).lexically_normal().parent_path();
    struct stat facts{};
    if (folder.filename() != "results" || stat(path.c_str(), &facts) != 0) return;
    std::tm local{};
    localtime_r(&facts.st_mtime, &local);
    std::array<char, 32> date{};
    std::strftime(date.data(), date.size(), "-%Y-%m-%d-%H%M%S", &local);
    fs::create_directories(folder / "earlier");
    const std::string stem = (folder / "earlier" / path.stem()).string() + date.data();
    Path copy = stem + path.extension().string();
    for (int number = 2; fs::exists(copy); ++number) {
        copy = fmt::format("{}-{}{}", stem, number, path.extension().string());
    }
    fs::copy_file(path, copy);
}

void checkPageName(const Path& page) {
    for (const char* other : {".pdf", ".svg", ".png", ".json", ".csv", ".tex", ".md"}) {
        if (!sameName(page.extension().string(), other)) continue;
        fail(
            "'{}' would hold a web page; end its name in .html. For charts as PDF and SVG, use "
            "`report RESULTS.json --figures DIR`",
            page.string());
    }
}

void writeAtomically(const Path& path, std::string_view text) {
    checkWritable(path);
    const Path target = resolved(path);
    const ScratchDirectory scratch(target.parent_path());  // rename is atomic within a file system
    const Path draft = scratch.path() / "draft";
    std::ofstream file(draft, std::ios::binary);
    file << text;
    file.close();
    if (!file) fail("cannot write '{}': {}", path.string(), std::strerror(errno));
    if (fs::exists(target)) fs::permissions(draft, fs::status(target).permissions());
    fs::rename(draft, target);
}

ScratchDirectory::ScratchDirectory(const Path& parent) {
    std::string name = (parent / ".triptych-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        fail("cannot write in '{}': {}", parent.string(), std::strerror(errno));
    }
    path_ = name;
}

ScratchDirectory::~ScratchDirectory() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace triptych::bench
