// Questions about a puzzle beyond one solution: how many there are, and where one gets stuck.
#pragma once

#include <fewest/search.hpp>

namespace fewest {

struct SolutionCount : Solution {
  std::string count = "0";  ///< In decimal, or "infinite" where free moves can loop.
};

/// Counts the optimal move sequences, without listing them.
SolutionCount count_solutions(const Model& model, const Options& options = {});

/// Is given the start, as a choice with no notation, and then each move. Returns false to stop.
using SolutionVisitor = std::function<bool(const std::vector<Choice>& steps, Cost, const Stats&)>;

/// Visits each optimal move sequence. Throws `Error` if there is no end to them.
Outcome for_each_solution(const Model& model, const Options& options, const SolutionVisitor& visit);

/// Where the depth or the states were limited, only the states inside the limit are counted, and
/// only the paths that stay inside it.
struct Analysis : Exploration {
  bool analysed = false;  ///< False if time or memory ran out; the rest then means nothing.
  std::uint64_t goals = 0;
  std::uint64_t dead_ends = 0;
  std::uint64_t undecided = 0;  ///< These reach no goal inside the limit, but can leave it.
  /// How many states lie how far from a goal, nearest first.
  std::vector<std::pair<Cost, std::uint64_t>> to_goal;
  std::vector<Word> hardest;  ///< The key of a state farthest from a goal; empty without goals.
  std::uint64_t hardest_length = 0;  ///< The moves of a cheapest path from there.
};

/// `visit` sees the states as it does in `enumerate`.
Analysis analyse(const Model& model, const Options& options = {}, const LayerVisitor& visit = {});

}  // namespace fewest
