#include "solver/check/sample.hpp"

#include "solver/check/move_set.hpp"

#include <queue>

namespace fewest {

Sample::Sample(const Model& model, Watch& watch, Findings& findings)
    : model_(model),
      traits_(model.space().traits()),
      words_(traits_.words()),
      watch_(watch),
      findings_(findings),
      claims_(model, watch, findings),
      states_(watch, words_) {
  KeyList starts;
  model.start_keys(starts);
  admit(model.starts(), starts.keys(words_), 0);
  start_count_ = nodes_.size();
}

bool Sample::take_nearest() {
  if (waiting_.empty()) return false;
  const Id id = waiting_.front();
  waiting_.pop_front();
  test(id);
  return true;
}

bool Sample::take_farthest() {
  if (waiting_.empty()) return false;
  const std::size_t back = random_() % std::min<std::size_t>(waiting_.size(), 4);
  std::swap(waiting_.back(), waiting_[waiting_.size() - 1 - back]);
  const Id id = waiting_.back();
  waiting_.pop_back();
  test(id);
  return true;
}

void Sample::wander(std::uint64_t steps) {
  if (traits_.key_is_state || tested_.empty()) return;
  constexpr std::uint64_t longest_walk = 256;
  PositionPtr position;
  for (std::uint64_t step = 0, most_work = work_ + 32 * steps; step < steps && work_ < most_work;
       ++step) {
    if (!position || step % longest_walk == 0)
      position = nodes_[tested_[random_() % tested_.size()]].position;
    std::vector<PositionPtr> successors;
    std::exchange(position, nullptr)->edges(moves_, &successors);
    work_ += successors.size();
    if (successors.empty()) continue;
    const std::size_t move = random_() % successors.size();
    states_.find(moves_.targets.keys(words_).slice(move, 1), ids_);
    if (ids_[0] == no_id || !nodes_[ids_[0]].tested) continue;
    position = successors[move];
    compare_with_first(ids_[0], *position);
    watch_.pace(successors.size());
  }
}

/// Leaves the keys' numbers in `ids_`.
void Sample::admit(const std::vector<PositionPtr>& positions, Keys keys, Cost depth) {
  states_.insert(keys, ids_);
  std::size_t compared = 0;
  for (std::size_t i = 0; i < keys.count; ++i) {
    if (ids_[i] == nodes_.size()) {
      nodes_.push_back({positions[i], depth, positions[i]->goal()});
      waiting_.push_back(ids_[i]);
    } else if (!traits_.key_is_state && ++compared <= followed_moves) {
      compare_with_first(ids_[i], *positions[i]);
    }
  }
}

Word Sample::moves_of(const Position& position) {
  position.edges(other_, nullptr);
  work_ += other_.ends[0];
  return digest(other_, words_);
}

void Sample::compare_with_first(Id id, const Position& other) {
  Node& first = nodes_[id];
  if (!first.moves) first.moves = moves_of(*first.position);
  const bool same_goal = other.goal() == first.goal;
  if (same_goal && moves_of(other) == first.moves) return;
  if (moves_of(*first.position) != first.moves) return;  // the fault is not encode's
  const bool same_name = other.name() == first.position->name();
  findings_.add("encode",
                same_name
                    ? "two states share the key {0}, but {2}; the key must hold all that matters"
                    : "{0} and {1} share a key, but {2}; the key must hold all that matters",
                *first.position, other,
                same_goal ? "their moves lead to different keys" : "only one of them is a goal");
}

void Sample::test_decode(Id id, Word moves) {
  const Keys key = states().slice(id, 1);
  const Node& node = nodes_[id];
  if (const std::size_t used = traits_.key_bits % 64;
      used != 0 && key[0][words_ - 1] >> used != 0) {
    findings_.add("key_bits", "the key of {} has more than {} bits", *node.position,
                  traits_.key_bits);
  }
  const PositionPtr decoded = model_.position(key[0]);
  KeyList again;
  decoded->key(again);
  model_.space().edges(key, other_);
  if (!same_key(again.data(), key[0], words_) || decoded->goal() != node.goal ||
      digest(other_, words_) != moves) {
    findings_.add("decode",
                  "it does not undo encode: the key of {} gives {}, which differs in its "
                  "key, its moves or in being a goal",
                  *node.position, *decoded);
  }
}

void Sample::test(Id id) {
  const PositionPtr position = nodes_[id].position;
  std::vector<PositionPtr> successors;
  position->edges(moves_, &successors);
  const Word moves = digest(moves_, words_);
  const bool goal = nodes_[id].goal;
  depth_ = nodes_[id].depth;
  has_goal_ = has_goal_ || goal;
  tested_.push_back(id);
  nodes_[id].tested = true;
  if (moves_of(*position) != moves || nodes_[id].moves.value_or(moves) != moves ||
      position->goal() != goal) {
    findings_.add("successors",
                  "the moves of {}, or its being a goal, change from one call to the next",
                  *position);
  } else {
    test_decode(id, moves);
    // The claims are tested on keys, which mean nothing if they cannot be decoded.
    if (!findings_.has("decode")) work_ += claims_.test(states().slice(id, 1), goal, moves_);
  }

  admit(successors, moves_.targets.keys(words_), depth_ + 1);
  for (std::size_t move = 0; move < successors.size(); ++move) {
    links_.push_back({id, ids_[move], moves_.cost(move)});
    if (traits_.bipartite && (nodes_[ids_[move]].depth + depth_) % 2 == 0 && start_count_ == 1) {
      findings_.add("bipartite", "{} can be reached in both an odd and an even number of moves",
                    *successors[move]);
    }
  }
  watch_.pace(1 + successors.size());
}

std::vector<Cost> Sample::costs_to_goal() const {
  std::vector<Link> links = links_;
  std::ranges::sort(links, {}, &Link::to);
  using Entry = std::pair<Cost, Id>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (Id id = 0; id < nodes_.size(); ++id) {
    if (nodes_[id].goal) open.emplace(0, id);
  }
  std::vector<Cost> costs(nodes_.size(), no_way);
  while (!open.empty()) {
    const auto [cost, id] = open.top();
    open.pop();
    if (cost >= costs[id]) continue;
    costs[id] = cost;
    for (const Link& link : std::ranges::equal_range(links, id, {}, &Link::to)) {
      if (costs[link.from] == no_way) open.emplace(cost + link.cost, link.from);
    }
  }
  return costs;
}

}  // namespace fewest
