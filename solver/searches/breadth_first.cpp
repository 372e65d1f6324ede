// The fewest moves, by building layers until one holds a goal.
#include "solver/bfs/layers.hpp"
#include "solver/searches/searches.hpp"

namespace fewest {

KeyList advance_to_goals(const Problem& problem, Layers& layers) {
  Watch& watch = problem.context.watch;
  KeyList goals;
  do {
    const auto depth = static_cast<Cost>(layers.depth());
    if (!layers.is_replaying()) {
      layers.collect(layers.depth(), goals,
                     [&](Keys batch, KeyList& out) { problem.space.find_goals(batch, out); });
    }
    watch.reached(depth, layers.states());
    if (!goals.empty()) break;
    if (depth >= watch.max_cost()) throw GaveUp(Limit::depth);
    watch.allow(layers.states());
  } while (layers.advance());
  return goals;
}

std::optional<Path> breadth_first(const Problem& problem) {
  const Space& space = problem.space;
  Layers layers(space, problem.starts, Keep::all, problem.context, Disk::if_asked);
  const KeyList goals = advance_to_goals(problem, layers);
  if (goals.empty()) return std::nullopt;

  Path path(space.traits().key_bits, layers.depth() + 1);
  path.cost = static_cast<Cost>(layers.depth());
  layers.trace_back(least(space, goals.keys(space.traits().words())),
                    [&](std::size_t depth, const Word* key) { path.set(depth, key); });
  return path;
}

}  // namespace fewest
