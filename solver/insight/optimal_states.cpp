#include "solver/insight/optimal_states.hpp"

#include "solver/bfs/layers.hpp"
#include "solver/insight/cheapest_ways.hpp"

namespace fewest {
namespace {

constexpr std::uint64_t unlimited = ~std::uint64_t{0};

Algorithm choose(const Traits& traits, const Options& options) {
  if (options.algorithm != Algorithm::automatic) {
    require_support(options.algorithm, traits);
    // IDA* keeps no states to count over; A* visits the same ones and keeps them.
    return options.algorithm == Algorithm::idastar ? Algorithm::astar : options.algorithm;
  }
  if (!options.work_dir.empty() || options.cluster != nullptr) return Algorithm::bfs;
  const bool fits_bit_arrays = traits.dense_size != 0 && traits.dense_size <= Word{1} << 28;
  const bool has_bound = traits.has_bound || traits.has_patterns;
  return has_bound && (traits.has_costs || !fits_bit_arrays) ? Algorithm::astar
                                                             : best_without_bound(traits);
}

Keys one_of_each_group(const Problem& problem, Keys states, KeyList& out) {
  KeyList groups;
  Buffer<Id> ids;
  problem.space.groups(states, groups.resize(states.count));
  KeyIndex(problem.context.watch, 1).insert(groups.keys(1), ids);
  out.clear();
  Id next = 0;
  for (std::size_t i = 0; i < states.count; ++i) {
    if (ids[i] != next) continue;
    out.append(states.slice(i, 1));
    ++next;
  }
  return out.keys(states.words);
}

}  // namespace

OptimalStates::OptimalStates(const Problem& problem)
    : problem_(problem),
      space_(problem.space),
      watch_(problem.context.watch),
      states_(watch_, space_.traits()),
      costs_(watch_) {
  search(choose(space_.traits(), watch_.options()));
}

void OptimalStates::search(Algorithm algorithm) {
  watch_.stats.algorithm = algorithm;
  if (algorithm == Algorithm::dijkstra) {
    search_by_cost(nullptr, unlimited);
  } else if (algorithm == Algorithm::astar) {
    Bound bound(problem_);
    while (!search_by_cost(&bound, bound.work_before_upgrade() / 8)) bound.upgrade();
  } else if (algorithm == Algorithm::bidirectional) {
    meet_in_the_middle(problem_, [&](Layers& forward, Layers& backward, Keys met) {
      const auto middle = static_cast<Cost>(forward.depth());
      optimum_ = middle + static_cast<Cost>(backward.depth());
      add_ancestors(forward, met, middle, -1);
      add_ancestors(backward, met, middle, 1);
    });
  } else {
    Layers layers(space_, problem_.starts, Keep::all, problem_.context, Disk::if_asked);
    const KeyList goals = advance_to_goals(problem_, layers);
    optimum_ = static_cast<Cost>(layers.depth());
    if (!goals.empty()) add_ancestors(layers, goals.keys(problem_.starts.words), optimum_, -1);
  }
}

/// Returns the keys that were new.
Keys OptimalStates::add(Keys keys, Cost cost) {
  const std::size_t known = states_.size();
  states_.insert(keys, ids_);
  const Keys fresh = states_.keys().slice(known, keys.count);
  std::fill_n(costs_.extend(fresh.count), fresh.count, cost);
  watch_.pace(keys.count);
  return fresh;
}

/// `newest` lie in the newest layer, at `cost`; each layer before it adds `step` to that.
void OptimalStates::add_ancestors(Layers& layers, Keys newest, Cost cost, Cost step) {
  add(newest, cost);
  const bool shares_neighbours = space_.traits().has_groups && space_.traits().reversible;
  KeyList parents;
  KeyList leaders;
  Keys children = newest;
  for (std::size_t depth = layers.depth(); depth > 0; --depth) {
    if (shares_neighbours) children = one_of_each_group(problem_, children, leaders);
    layers.find_parents(depth, children, parents);
    children = add(parents.keys(newest.words), cost += step);
  }
}

/// Returns false if `budget` states did not settle the optimum.
bool OptimalStates::search_by_cost(const Bound* bound, std::uint64_t budget) {
  Array<BestFirst::Tie> ties(watch_);
  BestFirst search(problem_, bound, &ties);
  if (!search.solve_within(budget, path)) return false;
  if (!path) return true;
  optimum_ = path->cost;

  // The search stopped at its first goal. Whatever else is estimated as low may be optimal too.
  Array<Id> found(watch_);
  KeyList goals;
  do {
    goals.clear();
    space_.find_goals(search.batch(), goals);
    search.states().find(goals.keys(problem_.starts.words), ids_);
    for (const Id id : ids_) found.push(id);
    search.expand_batch();
    watch_.reached(optimum_, search.states().size());
    watch_.allow(search.states().size());
  } while (search.take_batch(optimum_));

  add_cheapest_ways(search, ties, watch_, found);
  states_.reserve(found.size());
  for (const Id id : found) add(search.states().keys().slice(id, 1), search.cost_of(id));
  return true;
}

bool OptimalStates::is_goal(Id id) const {
  if (costs_[id] != optimum_) return false;
  if (!space_.traits().has_costs) return true;
  KeyList goal;
  space_.find_goals(states_.keys().slice(id, 1), goal);
  return !goal.empty();
}

}  // namespace fewest
