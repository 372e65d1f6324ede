// Tests what a puzzle's optional members claim about one state and its neighbours.
#pragma once

#include "solver/check/findings.hpp"
#include "solver/views/views.hpp"
#include "solver/visited/tables/key_index.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace fewest {

class Claims {
 public:
  Claims(const Model& model, Findings& findings);

  /// `moves` are those out of the state. Returns about how many successors it generated.
  std::size_t test(Keys state, bool goal, const Edges& moves);
  /// Whether `state_at` and `dense_index` undo each other on this index, reachable or not.
  void test_index(Word index);

 private:
  void test_way_back(Keys state, const Edges& moves);
  void test_dense_index(Keys state);
  void test_group(Keys state, const Edges& moves);
  void test_canonical(Keys state, bool goal);
  void test_goal_states();
  bool is_goal(Keys state) const;
  bool covers(const Edges& wide, const Word* owner, const Edges& narrow) const;

  const Space& space_;
  const Traits& traits_;
  std::size_t words_;
  Backward turned_;
  Findings& findings_;
  KeyIndex listed_goals_;
  boost::unordered_flat_map<Word, std::vector<Word>> first_of_group_;
  Edges other_;
  std::size_t work_ = 0;
};

/// A state with more moves than this has only some of them followed, so the work stays linear.
inline constexpr std::size_t followed_moves = 32;

}  // namespace fewest
