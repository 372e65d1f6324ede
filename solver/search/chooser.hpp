// Which search to run. The choice goes by what the puzzle offers and by state counts, never by the
// clock, so that a puzzle's answer is the same on every run.
#pragma once

#include "solver/search/path_search.hpp"

namespace fewest {

enum class Aim : std::uint8_t { one_path, every_path, every_state };

/// The algorithm that the options name, or else the best for the aim; `automatic` where a trial of
/// A* is to decide. Throws for one that the puzzle cannot support.
Algorithm choose(const Space& space, const Context& context, Aim aim);

/// The search for one path, over whichever of the puzzle's shortcuts suit it.
std::unique_ptr<PathSearch> best_search(const Problem& problem);

}  // namespace fewest
