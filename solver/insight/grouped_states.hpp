// A set of states sorted into their successor groups. A group has far more moves than it has
// members, so it is cheaper to expand it again for each layer than to store its moves, as long as
// the layers are few. It costs a key and 4 bytes a state.
#pragma once

#include "solver/searches/searches.hpp"
#include "solver/tables/key_index.hpp"

namespace fewest {

class GroupedStates {
 public:
  GroupedStates(const Problem& problem, Keys states);

  /// `no_id` for a goal, whose moves do not matter.
  Id group_of(std::size_t state) const { return group_of_[state]; }
  /// One member of each group. It may lack the move to itself, but that is no way to a goal.
  Keys leaders() const { return {leaders_.data(), leaders_.size() / states_.words, states_.words}; }

  /// Calls `visit` with the states at each distance from the `goals`, nearest first. Returns false
  /// if it stopped early, because the layers were too many.
  bool sweep_back(Keys goals, Visitor<Keys> visit) const;

 private:
  const Problem& problem_;
  Keys states_;
  Array<Id> group_of_;
  Array<Word> leaders_;
};

}  // namespace fewest
