// Which search to run. The choice goes by what the puzzle offers and by state counts, never by the
// clock, so that a puzzle's answer is the same on every run.
#include "solver/bfs/layers.hpp"
#include "solver/searches/best_first.hpp"
#include "solver/tables/sieve.hpp"
#include "solver/views.hpp"

namespace fewest {
namespace {

bool can_search_from_both_ends(const Traits& traits) {
  return traits.has_goal_states && traits.has_way_back();
}

std::optional<Path> run(Algorithm algorithm, const Problem& problem) {
  problem.context.watch.stats.algorithm = algorithm;
  switch (algorithm) {
    case Algorithm::bidirectional:
      return bidirectional(problem);
    case Algorithm::dijkstra:
      return dijkstra(problem);
    case Algorithm::astar:
      return a_star(problem);
    case Algorithm::idastar:
      return ida_star(problem);
    default:
      return breadth_first(problem);
  }
}

/// Whether the states that lead to a goal are few, and no start is among them.
bool is_goal_walled_in(const Problem& problem, std::uint64_t budget) {
  const Space& space = problem.space;
  KeyList goals;
  space.goal_states(goals);
  if (goals.empty()) return true;
  const Backward turned(space);
  Layers layers(space.traits().reversible ? space : turned, goals.keys(space.traits().words()),
                Keep::newest, problem.context);
  const Sieve starts(problem.context.watch, problem.starts);
  KeyList met;
  do {
    layers.collect(layers.depth(), met, [&](Keys batch, KeyList& out) { starts.pick(batch, out); });
    if (!met.empty() || layers.states() > budget) return false;
  } while (layers.advance());
  return true;
}

/// For a space, such as a maze, that is small enough to fill bit arrays. Those take a state twenty
/// times faster than A* does, but pay as much as one of its states for each layer. So A* goes on
/// only while it is on course to be the quicker.
std::optional<Path> a_star_while_it_pays(const Problem& problem) {
  const Traits& traits = problem.space.traits();
  problem.context.watch.stats.algorithm = Algorithm::astar;
  {
    const Bound bound(problem);
    BestFirst search(problem, &bound);
    std::optional<Path> answer;
    const std::uint64_t trial = 4096 + traits.dense_size / 1024;
    if (search.solve_within(trial, answer)) return answer;
    if (can_search_from_both_ends(traits) && is_goal_walled_in(problem, trial)) return std::nullopt;
    const auto allowance = [&] {
      if (traits.has_costs) return ~std::uint64_t{0};
      // What has been spent is gone: it is the rest of the way that must be cheaper.
      const double covered = search.progress() * search.progress();
      const double area = covered / std::max(1 - covered, 0.5);
      return trial + static_cast<std::uint64_t>(search.estimate()) +
             static_cast<std::uint64_t>(area * static_cast<double>(traits.dense_size) / 28);
    };
    while (search.states().size() < allowance()) {
      if (search.solve_within(allowance(), answer)) return answer;
    }
  }
  return run(best_without_bound(traits), problem);
}

/// A short A* settles an easy instance, and shows what kind of space a hard one has.
std::optional<Path> probe_then_run(const Problem& problem) {
  Algorithm next = Algorithm::astar;
  {
    problem.context.watch.stats.algorithm = Algorithm::astar;
    const Bound bound(problem);
    BestFirst probe(problem, &bound);
    std::optional<Path> answer;
    if (probe.solve_within(1024, answer)) return answer;
    if (problem.space.traits().reversible && !problem.long_moves && probe.is_tree_like()) {
      next = Algorithm::idastar;
    }
  }
  return run(next, problem);
}

}  // namespace

void require_support(Algorithm algorithm, const Traits& traits) {
  const auto refuse = [&](const char* why) {
    throw Error(std::string("cannot use ") + name_of(algorithm) + ": " + why);
  };
  const bool counts_moves = algorithm == Algorithm::bfs || algorithm == Algorithm::bidirectional;
  if (counts_moves && traits.has_costs) {
    refuse("it counts moves, but these moves have costs, so its answer might not be the cheapest");
  }
  if (algorithm == Algorithm::bidirectional && !can_search_from_both_ends(traits)) {
    refuse(traits.has_goal_states ? "the puzzle has neither reversible moves nor predecessors"
                                  : "the puzzle does not list its goal states");
  }
  if ((algorithm == Algorithm::astar || algorithm == Algorithm::idastar) && !traits.has_bound &&
      !traits.has_patterns) {
    refuse("the puzzle has no lower bound");
  }
}

Algorithm best_without_bound(const Traits& traits) {
  if (traits.has_costs) return Algorithm::dijkstra;
  return can_search_from_both_ends(traits) && !traits.has_groups ? Algorithm::bidirectional
                                                                 : Algorithm::bfs;
}

std::optional<Path> run_best_search(const Problem& problem) {
  const Traits& traits = problem.space.traits();
  const Options& options = problem.context.watch.options();
  if (options.algorithm == Algorithm::bfs && traits.has_costs && problem.long_moves) {
    return breadth_first_by_long_moves(problem);
  }
  if (options.algorithm != Algorithm::automatic) {
    require_support(options.algorithm, traits);
    return run(options.algorithm, problem);
  }
  if (!options.work_dir.empty() || options.cluster != nullptr) return run(Algorithm::bfs, problem);
  if (!traits.has_bound && !traits.has_patterns) return run(best_without_bound(traits), problem);
  const bool fits_bit_arrays =
      traits.key_is_index && traits.dense_size != 0 && traits.dense_size <= std::uint64_t{1} << 32;
  if (fits_bit_arrays && !(traits.has_costs && traits.has_patterns))
    return a_star_while_it_pays(problem);
  return traits.has_costs ? run(Algorithm::astar, problem) : probe_then_run(problem);
}

}  // namespace fewest
