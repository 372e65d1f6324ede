// Breadth-first search as a textbook tells it, state by state, for `--trace`.
#pragma once

#include "cli/report.hpp"

namespace fewest::cli {

enum class Until : std::uint8_t { goal, end };

/// Prints the trace, if it was asked for, and sets the task's search to the one that it shows.
void trace_if_asked(Task& task, const Model& model, Until until);

}  // namespace fewest::cli
