// What both workers share: `PROGRAM --worker TASK NAME=VALUE...` prints one JSON object.
// bench/README.md lists the tasks.
#pragma once

#include "worker/json.hpp"

#include <triptych/bench/registry.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>

namespace triptych::bench {

class Request {
public:
    /// Takes the words after `--worker`.
    explicit Request(const std::vector<std::string>& words);

    [[nodiscard]] const std::string& task() const { return task_; }
    /// Empty if it was not given.
    [[nodiscard]] std::string text(const std::string& name) const;
    [[nodiscard]] std::optional<std::size_t> number(const std::string& name) const;
    [[nodiscard]] bool flag(const std::string& name) const { return number(name).value_or(0) != 0; }

    [[nodiscard]] Params params() const;
    /// The one that `workload`, `backend` and `form` name.
    [[nodiscard]] const Variant& variant() const;
    /// A baseline knows only its workload's name, so this comes from a backend.
    [[nodiscard]] const WorkloadInfo& workload() const;

private:
    std::string task_;
    std::map<std::string, std::string> values_;
};

/// True if the command line starts with `--worker`.
bool isRequest(int count, char** arguments);

/// Prints the answer to that command line, and ends the process. It answers the task `list` itself.
[[noreturn]] void answerAndExit(int count, char** arguments, Json (*answer)(const Request&));

}  // namespace triptych::bench
