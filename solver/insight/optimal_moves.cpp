#include "solver/insight/optimal_moves.hpp"

#include "solver/insight/edge_batches.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>

namespace fewest {
namespace {

using Count = boost::multiprecision::cpp_int;

/// A count for each state in the wavefront. Counts can run to thousands of digits, so a state
/// holds one only until it has passed it on, and its memory then serves the next.
class Tally {
 public:
  Tally(const Watch& watch, std::size_t states) : slot_of_(watch, states) {}

  void add(Id id, const Count& ways) {
    Id& slot = slot_of_[id];
    if (slot != 0) {
      counts_[slot] += ways;
    } else if (spare_.empty()) {
      slot = static_cast<Id>(counts_.size());
      counts_.push_back(ways);
    } else {
      slot = spare_.back();
      spare_.pop_back();
      counts_[slot] = ways;
    }
  }
  const Count& operator[](Id id) const { return counts_[slot_of_[id]]; }
  void release(Id id) { spare_.push_back(slot_of_[id]); }

 private:
  Array<Id> slot_of_;
  std::deque<Count> counts_{Count()};  // slot 0 stands for none; growing must not move the others
  std::vector<Id> spare_;
};

}  // namespace

OptimalMoves::OptimalMoves(const Problem& problem, const OptimalStates& optimal)
    : problem_(problem),
      optimal_(optimal),
      watch_(problem.context.watch),
      first_move_(watch_, optimal.states().size() + 1),
      targets_(watch_),
      order_(watch_) {
  optimal.states().find(problem.starts, starts_);
  starts_.end_at(std::remove(starts_.begin(), starts_.end(), no_id));
  std::sort(starts_.begin(), starts_.end());
  starts_.end_at(std::unique(starts_.begin(), starts_.end()));
  link();
  sort();
}

/// A goal gets no moves: it ends a solution. Of a group, only the first member is expanded; the
/// others get a link to that one, which stands for no move, and so share its moves.
void OptimalMoves::link() {
  const Space& space = problem_.space;
  const bool in_groups = space.traits().has_groups && !space.traits().has_costs;
  const Keys keys = optimal_.states().keys();
  boost::unordered_flat_map<Word, Id> first_of_group;
  const auto leader_of = [&](Id id) {
    Word group = 0;
    space.groups(keys.slice(id, 1), &group);
    return first_of_group.try_emplace(group, id).first->second;
  };
  EdgeBatches batches;
  const Edges& edges = batches.edges;
  Buffer<Id> ids;
  for (Id id = 0; id < keys.count;) {
    const bool is_goal = optimal_.is_goal(id);
    if (const Id leader = in_groups && !is_goal ? leader_of(id) : id; is_goal || leader != id) {
      if (!is_goal) targets_.push(leader);
      first_move_[++id] = targets_.size();
      watch_.pace(1);
      continue;
    }
    const std::size_t taken = batches.take(space, keys.slice(id, in_groups ? 1 : keys.count));
    optimal_.states().find(edges.targets.keys(keys.words), ids);
    for (std::size_t i = 0; i < taken; ++i) {
      const std::size_t end = optimal_.is_goal(id) ? 0 : edges.ends[i];
      for (std::size_t move = edges.first(i); move < end; ++move) {
        if (optimal_.continues(id, edges.cost(move), ids[move])) targets_.push(ids[move]);
      }
      first_move_[++id] = targets_.size();
    }
    watch_.pace(taken + ids.size());
  }
}

/// Kahn's algorithm, on the states that a start leads to. Others lie behind a goal.
void OptimalMoves::sort() {
  Array<Id> waiting(watch_, optimal_.states().size());
  Array<Id> reached(watch_);
  const auto await = [&](Id id) {
    if (waiting[id]++ == 0) reached.push(id);
  };
  for (const Id start : starts_) await(start);
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Id next : moves_from(reached[i])) await(next);
  }
  order_.reserve(reached.size());
  const auto arrive = [&](Id id) {
    if (--waiting[id] == 0) order_.push(id);
  };
  for (const Id start : starts_) arrive(start);
  for (std::size_t i = 0; i < order_.size(); ++i) {
    for (const Id next : moves_from(order_[i])) arrive(next);
    watch_.pace(1);
  }
  endless_ = order_.size() < reached.size();
}

std::string OptimalMoves::count() const {
  Tally ways(watch_, optimal_.states().size());
  for (const Id start : starts_) ways.add(start, 1);
  Count total = 0;
  for (const Id id : order_) {
    const std::span<const Id> moves = moves_from(id);
    if (moves.empty()) total += ways[id];
    for (const Id next : moves) ways.add(next, ways[id]);
    ways.release(id);
    watch_.pace(1);
  }
  return total.str();
}

Path OptimalMoves::least_path() const {
  const KeyIndex& states = optimal_.states();
  const auto length = static_cast<std::size_t>(optimal_.optimum());
  Path path(problem_.space.traits().key_bits, length + 1);
  path.cost = optimal_.optimum();
  std::span<const Id> choices(starts_.begin(), starts_.end());
  for (std::size_t depth = 0; depth <= length; ++depth) {
    if (choices.empty()) {
      throw Error(
          "an optimal path breaks off; `fewest check` shows which of the puzzle's members is at "
          "fault");
    }
    const Id id = *std::ranges::min_element(
        choices, [&](Id a, Id b) { return problem_.space.before(states[a], states[b]); });
    path.set(depth, states[id]);
    choices = moves_from(id);
    const bool follows_leader =
        !choices.empty() && optimal_.cost_of(choices[0]) == optimal_.cost_of(id);
    if (follows_leader) choices = moves_from(choices[0]);
  }
  return path;
}

}  // namespace fewest
