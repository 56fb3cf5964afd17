// Files that are either wholly old or wholly new: a run that fails or is stopped harms nothing.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::bench {

using Path = std::filesystem::path;

std::string readFile(const Path& path);

/// Fails if `writeAtomically(path, ...)` would, so that a long run can be refused before it starts.
void checkWritable(const Path& path);

enum class FileKind { results, csv, latex, report, xrayFigures, xrayPage };

struct OutputFile {
    Path path;  ///< empty if it is not wanted
    FileKind kind;
};

/// Each output must be writable, and must be neither another output nor one of the inputs. It may
/// replace only an empty file, or one of its own kind.
void checkOutputs(const std::vector<OutputFile>& outputs, const std::vector<Path>& inputs);

/// Runs that name no file all write to results/. So a file there is first copied to
/// results/earlier/, with its date in its name.
void keepEarlier(const Path& path);

/// Fails if the name promises something other than a web page, as "figures.pdf" does.
void checkPageName(const Path& page);

void writeAtomically(const Path& path, std::string_view text);

/// A new private directory, removed with everything in it at the end of the scope.
class ScratchDirectory {
public:
    explicit ScratchDirectory(const Path& parent = std::filesystem::temp_directory_path());
    ScratchDirectory(const ScratchDirectory&) = delete;
    ScratchDirectory& operator=(const ScratchDirectory&) = delete;
    ~ScratchDirectory();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

}  // namespace triptych::bench
