#include "solver/insight/optimal_states.hpp"

#include "solver/search/a_star.hpp"
#include "solver/search/bidirectional.hpp"
#include "solver/search/breadth_first.hpp"
#include "solver/search/chooser.hpp"

namespace fewest {

OptimalStates::OptimalStates(const Problem& problem)
    : problem_(problem), space_(problem.space), context_(problem.context), states_(space_) {
  const Algorithm algorithm = choose(space_, context_, Aim::every_path);
  const std::size_t words = problem.starts.words;
  if (algorithm == Algorithm::bidirectional) {
    Bidirectional search(problem);
    while (search.grow()) {
    }
    const auto middle = static_cast<Cost>(search.forward.depth());
    optimum_ = middle + static_cast<Cost>(search.backward.depth());
    add_ancestors(search.forward, search.met.keys(words), middle, -1);
    add_ancestors(search.backward, search.met.keys(words), middle, 1);
  } else if (algorithm == Algorithm::bfs) {
    BreadthFirst search(problem);
    while (search.grow()) {
    }
    optimum_ = static_cast<Cost>(search.layers.depth());
    add_ancestors(search.layers, search.goals.keys(words), optimum_, -1);
  } else {
    search_by_cost(algorithm == Algorithm::astar);
  }
}

/// Returns the keys that were new.
Keys OptimalStates::add(Keys keys, Cost cost) {
  const std::size_t known = states_.size();
  states_.insert(keys, ids_);
  const Keys fresh = states_.keys().slice(known, keys.count);
  std::fill_n(costs_.extend(fresh.count), fresh.count, cost);
  pace(keys.count);
  return fresh;
}

/// `newest` lie in the newest layer, at `cost`; each layer before it adds `step` to that.
void OptimalStates::add_ancestors(Layers& layers, Keys newest, Cost cost, Cost step) {
  if (newest.count == 0) return;
  add(newest, cost);
  KeyList parents;
  Keys children = newest;
  for (std::size_t depth = layers.depth(); depth > 0; --depth) {
    layers.find_parents(depth, children, parents);
    children = add(parents.keys(newest.words), cost += step);
  }
}

void OptimalStates::search_by_cost(bool uses_bound) {
  AStar first_path(problem_, uses_bound, true);
  while (first_path.step()) {
  }
  if (!context_.progress.best) return;
  context_.limits.let_finish(false);  // the rest may be far more work than the first path was
  optimum_ = context_.progress.best->cost;

  // The search stopped at its first goal. Whatever else is estimated as low may be optimal too.
  BestFirst& search = first_path.search();
  Buffer<Id> found;
  KeyList goals;
  do {
    goals.clear();
    space_.find_goals(search.batch(), goals);
    search.states().find(goals.keys(problem_.starts.words), ids_);
    found.append(ids_.data(), ids_.size());
    search.expand_batch();
    context_.allow(context_.progress.stats.states = search.states().size());
  } while (search.take_batch(optimum_));

  search.add_cheapest_ways(found);
  states_.reserve(found.size());
  for (const Id id : found) add(search.states().keys().slice(id, 1), search.cost_of(id));
}

bool OptimalStates::is_goal(Id id) const {
  if (costs_[id] != optimum_) return false;
  if (!space_.traits().has_costs) return true;
  KeyList goal;
  space_.find_goals(states_.keys().slice(id, 1), goal);
  return !goal.empty();
}

}  // namespace fewest
