// What a search has proved and found so far. It outlasts a limit, and a change of algorithm.
#pragma once

#include <fewest/options.hpp>
#include <fewest/path.hpp>

namespace fewest {

struct Progress {
  /// Every state at this distance or less has been seen; in a search for a goal, none is a goal.
  Cost complete_to = -1;
  /// The best solution found.
  std::optional<Path> best;
  /// Once the search has its whole answer, the depth that it reports.
  std::optional<Cost> optimum;
  Stats stats;

  void complete(Cost distance, std::uint64_t states) {
    complete_to = std::max(complete_to, distance);
    stats.states = states;
  }
};

}  // namespace fewest
