// Runs a command on each instance of a job: side by side, printed in order, and open to Ctrl-C.
#pragma once

#include "cli/report.hpp"

namespace fewest::cli {

/// Is called for each instance, perhaps on several threads at once. An exception from it spoils
/// only that instance.
using Handler = std::function<Exit(Task&, const Model&)>;

/// A command whose output for one instance may be endless must take them `one_by_one`.
enum class Pace : std::uint8_t { side_by_side, one_by_one };

Exit for_each_instance(const Job& job, const Handler& handle, Pace pace = Pace::side_by_side);

}  // namespace fewest::cli
