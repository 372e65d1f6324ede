#include <fewest/search.hpp>

#include "solver/bfs/layers.hpp"
#include "solver/check/conformance.hpp"
#include "solver/prepare.hpp"
#include "solver/searches/searches.hpp"
#include "solver/views.hpp"

namespace fewest {
namespace {

void require_partitions_suffice(const Traits& traits, const Options& options) {
  if (options.work_dir.empty() && options.cluster == nullptr) return;
  const std::string where = options.cluster != nullptr ? "a cluster" : "a work folder";
  if (traits.interned) {
    throw Error(where + " needs keys that mean the same in every process: give the puzzle " +
                "`decode`, and an `encode` of fixed width");
  }
  if (traits.has_costs)
    throw Error(where + " runs breadth-first search, which cannot minimise costs");
  if (options.algorithm != Algorithm::automatic && options.algorithm != Algorithm::bfs) {
    throw Error(where + " runs breadth-first search, not " + name_of(options.algorithm));
  }
}

}  // namespace

const char* name_of(Algorithm algorithm) {
  constexpr std::array names{"auto", "bfs", "bidirectional", "dijkstra", "astar", "idastar"};
  return names.at(static_cast<std::size_t>(algorithm));
}

const char* name_of(Status status) {
  constexpr std::array names{"solved", "explored", "unsolvable", "limit"};
  return names.at(static_cast<std::size_t>(status));
}

KeyList prepare(const Model& model, const Options& options, Reach reach) {
  const Traits& traits = model.space().traits();
  require_partitions_suffice(traits, options);
  KeyList starts;
  model.start_keys(starts);
  if (starts.empty()) throw Error("the puzzle has no start state");
  require_declared_width(traits, starts.keys(traits.words()));
  if (options.self_check) require_sound_beginning(model, options, reach);
  return starts;
}

void require_sweep(const Traits& traits, const Options& options) {
  const Algorithm only = traits.has_costs ? Algorithm::dijkstra : Algorithm::bfs;
  if (options.algorithm != Algorithm::automatic && options.algorithm != only) {
    throw Error(std::string("cannot use ") + name_of(options.algorithm) + ": exploring a puzzle " +
                (traits.has_costs ? "with" : "without") + " costs takes " + name_of(only));
  }
}

bool is_proved_unsolvable(const Model& model, Outcome& outcome) {
  auto proof = model.why_unsolvable();
  if (!proof) return false;
  outcome.status = Status::unsolvable;
  outcome.reason = std::move(*proof);
  return true;
}

void mark_exhausted(Outcome& outcome) {
  outcome.status = Status::unsolvable;
  outcome.reason = "no sequence of moves leads to a goal";
}

Solution find_path(const Model& model, const Options& options) {
  const Space& space = model.space();
  const Traits& traits = space.traits();
  Solution solution;
  Context context(options, traits);
  context.run(solution, [&] {
    if (is_proved_unsolvable(model, solution)) return;
    KeyList starts = prepare(model, options);
    const bool canonical = traits.has_canonical && !traits.has_long_moves;
    const Canonical classes(space);
    if (canonical) classes.reduce(starts);
    auto path = run_best_search(
        {canonical ? classes : space, starts.keys(traits.words()), context, traits.has_long_moves});
    if (!path) {
      mark_exhausted(solution);
      return;
    }
    solution.path = std::move(*path);
    solution.path.canonical = canonical;
    solution.status = Status::solved;
  });
  return solution;
}

Exploration enumerate(const Model& model, const Options& options, const LayerVisitor& visit) {
  const Traits& traits = model.space().traits();
  require_sweep(traits, options);
  Exploration exploration;
  Context context(options, traits);
  context.run(exploration, [&] {
    const KeyList starts = prepare(model, options, Reach::everywhere);
    sweep({model.space(), starts.keys(traits.words()), context}, context.watch.max_cost(),
          Disk::if_asked, visit, exploration);
  });
  return exploration;
}

}  // namespace fewest
