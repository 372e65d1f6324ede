// Breadth-first search from the starts and from the goals, until the two frontiers meet. While
// they have not met, no path is as short as their depths together; so the first meeting is optimal.
#include "solver/bfs/layers.hpp"
#include "solver/searches/searches.hpp"
#include "solver/tables/sieve.hpp"
#include "solver/views.hpp"

namespace fewest {
namespace {

/// The smaller side grows. But a change of sides costs a pass over the frontier, so once the search
/// is past its first states, which show a side that is walled in, it needs a clear gain.
bool should_rest(const Layers& growing, const Layers& resting) {
  if (resting.states() < 256) return growing.states() > 2 * resting.states();
  return growing.width() > resting.width() + resting.width() / 2 + 16;
}

Path join(const Space& space, Layers& forward, Layers& backward, const Word* middle) {
  const std::size_t length = forward.depth() + backward.depth();
  Path path(space.traits().key_bits, length + 1);
  path.cost = static_cast<Cost>(length);
  forward.trace_back(middle, [&](std::size_t depth, const Word* key) { path.set(depth, key); });
  backward.trace_back(middle,
                      [&](std::size_t depth, const Word* key) { path.set(length - depth, key); });
  return path;
}

}  // namespace

void meet_in_the_middle(const Problem& problem, Visitor<Layers&, Layers&, Keys> visit) {
  const Space& space = problem.space;
  const std::size_t words = space.traits().words();
  Watch& watch = problem.context.watch;
  KeyList goals;
  space.goal_states(goals);
  if (goals.empty()) return;

  const Backward turned(space);
  Layers forward(space, problem.starts, Keep::all, problem.context);
  Layers backward(space.traits().reversible ? space : turned, goals.keys(words), Keep::all,
                  problem.context);
  KeyList far_frontier;
  KeyList met;
  for (Layers *growing = &forward, *resting = &backward;; std::swap(growing, resting)) {
    resting->collect(resting->depth(), far_frontier,
                     [](Keys batch, KeyList& out) { out.append(batch); });
    const Sieve sieve(watch, far_frontier.keys(words));
    const auto meet = [&] {
      growing->collect(growing->depth(), met,
                       [&](Keys batch, KeyList& out) { sieve.pick(batch, out); });
      watch.reached(static_cast<Cost>(forward.depth() + backward.depth()),
                    forward.states() + backward.states());
      return !met.empty();
    };
    bool found = forward.depth() + backward.depth() == 0 && meet();
    while (!found) {
      if (static_cast<Cost>(forward.depth() + backward.depth()) >= watch.max_cost()) {
        throw GaveUp(Limit::depth);
      }
      watch.allow(forward.states() + backward.states());
      if (!growing->advance()) return;
      found = meet();
      if (should_rest(*growing, *resting)) break;
    }
    if (found) break;
  }
  visit(forward, backward, met.keys(words));
}

std::optional<Path> bidirectional(const Problem& problem) {
  std::optional<Path> path;
  meet_in_the_middle(problem, [&](Layers& forward, Layers& backward, Keys met) {
    path = join(problem.space, forward, backward, least(problem.space, met));
  });
  return path;
}

}  // namespace fewest
