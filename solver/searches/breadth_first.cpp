// The fewest moves, by building layers until one holds a goal.
#include "solver/bfs/layers.hpp"
#include "solver/searches/searches.hpp"
#include "solver/views.hpp"

namespace fewest {
namespace {

/// Each long move as one move without a cost, such as a push with the free walk before it.
class LongMoves final : public View {
 public:
  explicit LongMoves(const Space& inner) : View(inner) {
    traits_ = {.key_bits = traits_.key_bits, .thread_safe = traits_.thread_safe};
  }

  void edges(Keys from, Edges& out) const override {
    inner_.long_moves(from, from, out);
    if (std::ranges::any_of(out.costs, [](Cost cost) { return cost != 1; })) {
      require_support(Algorithm::bfs, inner_.traits());
    }
  }
  void expand(Keys from, KeyList& out) const override {
    thread_local Edges moves;
    edges(from, moves);
    out.append(moves.targets.keys(from.words));
  }
};

}  // namespace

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

std::optional<Path> breadth_first_by_long_moves(const Problem& problem) {
  problem.context.watch.stats.algorithm = Algorithm::bfs;
  std::optional<Path> path =
      breadth_first({LongMoves(problem.space), problem.starts, problem.context});
  if (path) path->long_moves = true;
  return path;
}

}  // namespace fewest
