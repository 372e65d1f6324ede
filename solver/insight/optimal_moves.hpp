// The moves that lie on optimal paths, as a graph whose paths from a start to a goal are exactly
// the optimal solutions. It costs 20 bytes a state and 4 a move.
#pragma once

#include "solver/insight/optimal_states.hpp"

namespace fewest {

class OptimalMoves {
 public:
  OptimalMoves(const Problem& problem, const OptimalStates& optimal);

  /// Whether free moves form a loop that a solution can pass through.
  bool is_endless() const { return endless_; }
  /// The number of paths, in decimal. It must not be endless.
  std::string count() const;
  /// The path through the least states, in a puzzle without costs.
  Path least_path() const;

 private:
  std::span<const Id> moves_from(Id id) const {
    return {targets_.data() + first_move_[id], targets_.data() + first_move_[id + 1]};
  }
  void link();
  void sort();

  const Problem& problem_;
  const OptimalStates& optimal_;
  Buffer<Id> starts_;
  Buffer<std::size_t> first_move_;
  Buffer<Id> targets_;
  Buffer<Id> order_;  // each state comes after all that lead to it
  bool endless_ = false;
};

}  // namespace fewest
