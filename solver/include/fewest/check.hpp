// Tests a puzzle's members against each other, so that a slip in one cannot become a wrong answer.
#pragma once

#include <fewest/search.hpp>

namespace fewest {

/// Its status is `explored`, unless the check was cut short by a limit.
struct CheckReport : Outcome {
  std::vector<std::string> faults{};   ///< Each would make answers wrong.
  std::vector<std::string> remarks{};  ///< Each is legal but probably not meant.
  std::uint64_t states = 0;
  bool complete = false;  ///< The sample was the whole reachable space.
};

/// Samples about `options.max_states` states, or else 200,000: those nearest to the start, and some
/// far from it.
CheckReport check(const Model& model, const Options& options = {});

}  // namespace fewest
