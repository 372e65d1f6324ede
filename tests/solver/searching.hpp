// What the tests of the searches share.
#pragma once

#include "tests/support.hpp"

namespace fewest::test {

constexpr std::array every_algorithm{Algorithm::automatic,     Algorithm::bfs,
                                     Algorithm::bidirectional, Algorithm::dijkstra,
                                     Algorithm::astar,         Algorithm::idastar};

inline std::string moves_of(const Model& model, const Options& options) {
  const Solution solution = find_path(model, options);
  return solution.status == Status::solved ? model.replay(solution.path).text
                                           : name_of(solution.status);
}

}  // namespace fewest::test
