#include "solver/search/breadth_first.hpp"

namespace fewest {

// Layers from a work folder are tested like new ones: whoever stored them may have had no goal in
// mind, or another.
bool BreadthFirst::grow() {
  Context& context = problem_.context;
  for (const std::uint64_t enough = layers.states() + step_states; layers.states() < enough;) {
    const auto depth = static_cast<Cost>(layers.depth());
    layers.collect_goals(goals);
    context.progress.complete(goals.empty() ? depth : depth - 1, layers.states());
    if (!goals.empty()) return false;
    if (depth >= context.max_cost) throw LimitReached(Limit::depth);
    context.allow(layers.states());
    if (!layers.advance()) return false;
  }
  return true;
}

bool BreadthFirst::step() {
  if (grow()) return true;
  if (goals.empty()) return false;
  problem_.context.limits.let_finish();
  const Space& space = problem_.space;
  Path path(space.traits(), layers.depth() + 1, static_cast<Cost>(layers.depth()));
  layers.trace_back(space.least(goals.keys(problem_.starts.words)),
                    [&](std::size_t depth, const Word* key) { path.set(depth, key); });
  problem_.context.progress.best = std::move(path);
  return false;
}

}  // namespace fewest
