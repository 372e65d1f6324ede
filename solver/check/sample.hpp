// Walks part of a space by its real states, and tests that keys stand for them faithfully. Unlike a
// search, it does not trust `encode`: a state that meets a known key is compared with the first.
#pragma once

#include <fewest/state_graph.hpp>

#include "solver/check/claims.hpp"

#include <deque>
#include <random>

namespace fewest {

class Sample {
 public:
  Sample(const Model& model, Findings& findings);

  /// Both test one more state, and return false if none is left. `nearest` goes breadth first;
  /// `farthest` goes down a random branch.
  bool take_nearest();
  bool take_farthest();

  /// Walks at random among the states that were tested. Two states that share a key may differ only
  /// many moves later, and a search never follows the second of them.
  void wander(std::uint64_t steps);

  const StateGraph& graph() const { return graph_; }
  std::uint64_t tested() const { return tested_.size(); }
  /// About how many successors have been generated.
  std::uint64_t work() const { return work_; }
  bool is_complete() const { return waiting_.empty(); }
  bool has_goal() const { return has_goal_; }
  /// Of the state that was tested last.
  Cost depth() const { return depth_; }
  Claims& claims() { return claims_; }

 private:
  struct Notes {
    Cost depth;
    std::optional<Word> moves{};  // their digest, once it was needed
  };

  void test(Id id);
  void test_decode(Id id, Word moves);
  void follow_moves(Id id);
  void compare_with_first(Id id, const Position& other);
  Word moves_of(const Position& position, Edges& out);

  const Model& model_;
  const Traits& traits_;
  std::size_t words_;
  Findings& findings_;
  Claims claims_;

  StateGraph graph_;
  std::vector<Notes> notes_;
  std::deque<Id> waiting_;
  std::vector<Id> tested_;
  std::mt19937_64 random_{1};  // NOLINT(cert-msc*): a check gives the same verdict on every run
  std::uint64_t work_ = 0;
  Cost depth_ = 0;
  bool has_goal_ = false;
  Edges moves_, other_;
};

}  // namespace fewest
