// The states that lie on optimal paths. They are usually a sliver of what the search saw, so
// counting and listing solutions work on them alone. Each costs its key and 20 to 30 bytes.
#pragma once

#include "solver/search/path_search.hpp"
#include "solver/visited/tables/key_index.hpp"

namespace fewest {

class Layers;

class OptimalStates {
 public:
  /// Searches the puzzle's single moves between its real states, since symmetry and long moves
  /// would hide solutions. A search by cost leaves one path in the context's progress.
  explicit OptimalStates(const Problem& problem);

  /// Empty if there is no solution.
  const KeyIndex& states() const { return states_; }
  Cost optimum() const { return optimum_; }
  /// The least cost from a start to the state.
  Cost cost_of(Id id) const { return costs_[id]; }
  /// Whether a move of this cost keeps to an optimal path. `to` may be `no_id`.
  bool continues(Id from, Cost cost, Id to) const {
    return to != no_id && costs_[to] == costs_[from] + cost;
  }
  bool is_goal(Id id) const;

 private:
  void search_by_cost(bool uses_bound);
  Keys add(Keys keys, Cost cost);
  void add_ancestors(Layers& layers, Keys newest, Cost cost, Cost step);

  const Problem& problem_;
  const Space& space_;
  Context& context_;
  KeyIndex states_;
  Buffer<Cost> costs_;
  Cost optimum_ = 0;
  Buffer<Id> ids_;
};

}  // namespace fewest
