#include "solver/searches/best_first.hpp"

#include "solver/tables/hashing.hpp"
#include "solver/views.hpp"

namespace fewest {
namespace {

constexpr std::size_t slice_states = 256;
constexpr std::size_t max_batch = 8 * slice_states;

constexpr std::size_t slices_for(std::size_t states) {
  return (states + slice_states - 1) / slice_states;
}

}  // namespace

BestFirst::BestFirst(const Problem& problem, const Bound* bound, Array<Tie>* ties)
    : problem_(problem),
      space_(problem.space),
      watch_(problem.context.watch),
      bound_(bound),
      ties_(ties),
      words_(space_.traits().words()),
      states_(watch_, words_),
      nodes_(watch_) {
  Buffer<Id>& ids = slices_[0].ids;
  states_.insert(problem.starts, ids);
  add_nodes(0);
  generated_ = ids.size();
  for (const Id id : ids) offer(id, 0, id);
}

void BestFirst::add_nodes(std::size_t first_new) {
  const Keys fresh = states_.keys().slice(first_new, states_.size());
  Cost* const bounds = bounds_.resize(fresh.count);
  if (bound_ == nullptr) {
    std::fill_n(bounds, fresh.count, 0);
  } else if (fresh.count <= 2 * slice_states) {
    bound_->evaluate(fresh, bounds);
  } else {
    problem_.context.workers.run(slices_for(fresh.count), [&](std::size_t slice, Lane) {
      bound_->evaluate(fresh.slice(slice * slice_states, slice_states),
                       bounds + slice * slice_states);
    });
  }
  Node* const nodes = nodes_.extend(fresh.count);
  for (std::size_t i = 0; i < fresh.count; ++i) nodes[i] = {no_way, bounds[i], no_id, false};
}

void BestFirst::offer(Id id, Cost cost, Id parent) {
  Node& node = nodes_[id];
  if (node.bound == no_way) return;
  if (cost >= node.cost && node.cost != no_way) {
    if (ties_ != nullptr && cost == node.cost) ties_->push({parent, id, cost});
    return;
  }
  if (cost >= no_way - node.bound) throw Error("the cost of a path overflows 62 bits");
  node = {cost, node.bound, parent, true};
  open_.push(cost + node.bound, id);
}

bool BestFirst::take_batch(Cost max_cost) {
  batch_.clear();
  batch_keys_.clear();
  // At the last estimate, whatever a batch holds beside the way to the goal is wasted. So batches
  // stay small while the bound keeps falling, and grow while it does not.
  const std::uint64_t wanted =
      bound_ == nullptr ? max_batch : std::min(1 + stalled_ / 16, max_batch);
  while (batch_.size() < wanted) {
    if (!open_.has_least()) {
      if (!batch_.empty()) break;
      if (!open_.advance()) return false;
      least_bound_ = no_way;
    }
    const Id id = open_.pop();
    Node& node = nodes_[id];
    if (!std::exchange(node.open, false)) continue;
    cut_ = estimate() > max_cost;
    if (cut_) return false;
    stalled_ = node.bound < least_bound_ ? 0 : stalled_ + 1;
    least_bound_ = std::min(least_bound_, node.bound);
    batch_.push(id);
    batch_keys_.append(states_[id], words_);
  }
  return true;
}

void BestFirst::expand_batch() {
  const Keys keys = batch();
  if (problem_.long_moves) {
    parent_keys_.clear();
    for (const Id id : batch_) parent_keys_.append(states_[nodes_[id].parent], words_);
  }
  const std::size_t slices = slices_for(keys.count);
  if (slices > slices_.size()) slices_.resize(slices);
  problem_.context.workers.run(slices, [&](std::size_t slice, Lane) {
    const std::size_t first = slice * slice_states;
    if (problem_.long_moves) {
      space_.long_moves(keys.slice(first, slice_states),
                        parent_keys_.keys(words_).slice(first, slice_states), slices_[slice].edges);
    } else {
      space_.edges(keys.slice(first, slice_states), slices_[slice].edges);
    }
  });

  const std::size_t first_new = states_.size();
  for (Slice& slice : std::span(slices_).first(slices)) {
    states_.insert(slice.edges.targets.keys(words_), slice.ids);
    generated_ += slice.ids.size();
  }
  add_nodes(first_new);
  for (std::size_t i = 0; i < keys.count; ++i) {
    const Slice& slice = slices_[i / slice_states];
    const Cost cost = nodes_[batch_[i]].cost;
    const std::size_t end = slice.edges.ends[i % slice_states];
    for (std::size_t move = slice.edges.first(i % slice_states); move < end; ++move) {
      offer(slice.ids[move], cost + slice.edges.cost(move), batch_[i]);
    }
  }
  expanded_ += keys.count;
  watch_.pace(keys.count);
}

Path BestFirst::path_to(const Word* goal) const {
  const Id last =
      *std::ranges::find_if(batch_, [&](Id id) { return same_key(states_[id], goal, words_); });
  std::size_t keys = 1;
  for (Id id = last; nodes_[id].parent != id; id = nodes_[id].parent) ++keys;
  Path path(space_.traits().key_bits, keys);
  path.cost = nodes_[last].cost;
  path.long_moves = problem_.long_moves;
  for (Id id = last; keys > 0; id = nodes_[id].parent) path.set(--keys, states_[id]);
  return path;
}

bool BestFirst::solve_within(std::uint64_t budget, std::optional<Path>& answer) {
  while (states_.size() < budget) {
    if (!take_batch(watch_.max_cost())) {
      if (!cut_) return true;
      watch_.reached(watch_.max_cost(), states_.size());
      throw GaveUp(Limit::depth);
    }
    space_.find_goals(batch(), goals_);
    watch_.reached(std::max<Cost>(estimate() - (goals_.empty() ? 1 : 0), 0), states_.size());
    if (!goals_.empty()) {
      answer = path_to(goals_.data());
      return true;
    }
    watch_.allow(states_.size());
    expand_batch();
  }
  return false;
}

std::optional<Path> dijkstra(const Problem& problem) {
  std::optional<Path> answer;
  BestFirst(problem, nullptr).solve_within(~std::uint64_t{0}, answer);
  return answer;
}

std::optional<Path> a_star(const Problem& problem) {
  Bound bound(problem);
  std::optional<Path> answer;
  // A state costs A* several times what it costs to fill a table entry.
  while (!BestFirst(problem, &bound).solve_within(bound.work_before_upgrade() / 8, answer)) {
    bound.upgrade();
  }
  return answer;
}

}  // namespace fewest
