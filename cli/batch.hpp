// Runs a command on each instance of a job: side by side, printed in order, and open to signals.
#pragma once

#include "cli/output/report.hpp"

namespace fewest::cli {

/// Is called for each instance, perhaps on several threads at once. An exception from it spoils
/// only that instance.
using Handler = std::function<Exit(Task&, const Model&)>;

Exit for_each_instance(const Job& job, const Handler& handle);

enum class Until : std::uint8_t { goal, end };

/// For `--trace`: shows the textbook search, and sets the task's own search to the same algorithm.
void trace_if_asked(Task& task, const Model& model, Until until);

}  // namespace fewest::cli
