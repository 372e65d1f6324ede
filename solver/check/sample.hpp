// Walks part of a space by its real states, and tests that keys stand for them faithfully. Unlike a
// search, it does not trust `encode`: a state that meets a known key is compared with the first.
#pragma once

#include "solver/check/claims.hpp"

#include <deque>
#include <random>

namespace fewest {

class Sample {
 public:
  Sample(const Model& model, Watch& watch, Findings& findings);

  /// Both test one more state, and return false if none is left. `nearest` goes breadth first;
  /// `farthest` goes down a random branch.
  bool take_nearest();
  bool take_farthest();

  /// Walks at random among the states that were tested. Two states that share a key may differ only
  /// many moves later, and a search never follows the second of them.
  void wander(std::uint64_t steps);

  Keys states() const { return states_.keys(); }
  /// The starts come first among the states.
  std::size_t start_count() const { return start_count_; }
  std::uint64_t tested() const { return tested_.size(); }
  /// About how many successors have been generated.
  std::uint64_t work() const { return work_; }
  bool is_complete() const { return waiting_.empty(); }
  bool has_goal() const { return has_goal_; }
  /// Of the state that was tested last.
  Cost depth() const { return depth_; }

  /// For each state, the cost of its cheapest way to a goal within the sample, or `no_way`.
  std::vector<Cost> costs_to_goal() const;
  Claims& claims() { return claims_; }

 private:
  struct Node {
    PositionPtr position;
    Cost depth;
    bool goal;
    bool tested = false;
    std::optional<Word> moves{};  // their digest, once it was needed
  };
  struct Link {
    Id from, to;
    Cost cost;
  };

  void admit(const std::vector<PositionPtr>& positions, Keys keys, Cost depth);
  void test(Id id);
  void test_decode(Id id, Word moves);
  void compare_with_first(Id id, const Position& other);
  Word moves_of(const Position& position);

  const Model& model_;
  const Traits& traits_;
  std::size_t words_;
  Watch& watch_;
  Findings& findings_;
  Claims claims_;

  KeyIndex states_;
  std::vector<Node> nodes_;
  std::vector<Link> links_;
  std::deque<Id> waiting_;
  std::vector<Id> tested_;
  std::mt19937_64 random_{1};  // NOLINT(cert-msc*): a check gives the same verdict on every run
  std::uint64_t work_ = 0;
  std::size_t start_count_ = 0;
  Cost depth_ = 0;
  bool has_goal_ = false;
  Buffer<Id> ids_;
  Edges moves_, other_;
};

}  // namespace fewest
