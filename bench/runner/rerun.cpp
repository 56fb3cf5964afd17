#include "runner/rerun.hpp"

#include "runner/json.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <sstream>

namespace triptych::bench {
namespace {

/// True for flags that only steer the code made. Others can name a plug-in or a wrapper to run.
bool arePlain(const std::string& flags) {
    std::istringstream words(flags);
    for (std::string flag; words >> flag;) {
        if (fnmatch("-[ODUgmf]*([-[:alnum:]_=,+])", flag.c_str(), FNM_EXTMATCH) != 0) return false;
    }
    return flags.find("plugin") == std::string::npos;
}

}  // namespace

Words commandToRepeat(const Options& options) {
    const Words typed = readResults(options.input).context.commandLine;
    if (typed.empty()) {
        fail("'{}' does not record its command line; type the command again, and `diff` the files",
             options.input);
    }
    const std::string name =
        chooseName(typed.front(), {"compare", "sweep", "memory", "tune"}, "measuring command");
    const auto programArguments = std::find(typed.begin(), typed.end(), "--");
    Words words{name};
    for (auto word = typed.begin() + 1; word < programArguments; ++word) {
        const std::string flag = word->substr(0, word->find('='));
        const std::string value = flag != *word                 ? word->substr(flag.size() + 1)
                                  : word + 1 < programArguments ? word[1]
                                                                : "";
        const bool isVersus = flag.size() > 2 && std::string_view("--versus").starts_with(flag);
        if (isVersus || (flag == "--flags" && !arePlain(value))) {
            fail("with its {}, '{}' could run any program. If you trust it, type:\n  {}", flag,
                 options.input, shellLine(typed));
        }
        if (!contains({"--json", "--csv", "--latex", "--report"}, flag)) {
            words.push_back(*word);
        } else if (flag == *word && word + 1 < programArguments) {
            ++word;  // its value
        }
    }

    Path json = options.json;
    Path page = options.report;
    if (json.empty()) {
        std::filesystem::create_directories("results");
        json = "results/rerun.json";
        if (page.empty() && name != "memory") page = "results/rerun.html";
    }
    checkOutputs({{json, FileKind::results}, {page, FileKind::report}}, {options.input});
    words.push_back("--json=" + json.string());
    if (!page.empty()) words.push_back("--report=" + page.string());
    if (!isForProgramTool(words)) words.push_back("--repeats=" + options.input);
    words.insert(words.end(), programArguments, typed.end());
    return words;
}

}  // namespace triptych::bench
