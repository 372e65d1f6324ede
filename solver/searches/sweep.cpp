// Every reachable state, nearest first: by layers, or by Dijkstra's search where moves have costs.
#include "solver/bfs/layers.hpp"
#include "solver/searches/best_first.hpp"

namespace fewest {
namespace {

void sweep_by_cost(const Problem& problem, Cost max_cost, const LayerVisitor& visit,
                   Exploration& result) {
  Watch& watch = problem.context.watch;
  BestFirst search(problem, nullptr);
  std::uint64_t states = 0;
  std::uint64_t width = 0;
  Cost cost = 0;
  const auto end_layer = [&] {
    result.layers.push_back(width);
    result.layer_costs.push_back(cost);
    watch.reached(cost, states += std::exchange(width, 0));
  };
  while (search.take_batch(max_cost)) {
    if (search.estimate() != cost) end_layer();
    watch.allow(states + width);
    cost = search.estimate();
    width += search.batch().count;
    if (visit) visit(search.batch(), cost);
    search.expand_batch();
  }
  end_layer();
  result.complete = !search.was_cut();
}

void sweep_by_layers(const Problem& problem, Cost max_depth, Disk disk, const LayerVisitor& visit,
                     Exploration& result) {
  Watch& watch = problem.context.watch;
  const bool on_disk = disk == Disk::if_asked && !watch.options().work_dir.empty();
  // A search that resumes must be able to show the visitor its old layers again.
  Layers layers(problem.space, problem.starts, visit && on_disk ? Keep::all : Keep::newest,
                problem.context, disk);
  std::mutex mutex;
  KeyList whole_layer;
  for (Cost depth = 0;; ++depth) {
    if (visit && problem.context.ranks.alone()) {
      layers.scan([&](Keys batch, Lane) {
        const std::lock_guard lock(mutex);
        visit(batch, depth);
      });
    } else if (visit) {
      layers.collect(layers.depth(), whole_layer,
                     [](Keys batch, KeyList& out) { out.append(batch); });
      visit(whole_layer.keys(problem.starts.words), depth);
    }
    result.layers.push_back(layers.width());
    watch.reached(depth, layers.states());
    if (depth >= max_depth) return;
    watch.allow(layers.states());
    result.complete = !layers.advance(depth + 1 == max_depth);
    if (result.complete) return;
  }
}

}  // namespace

void sweep(const Problem& problem, Cost max_cost, Disk disk, const LayerVisitor& visit,
           Exploration& result) {
  Stats& stats = problem.context.watch.stats;
  if (problem.space.traits().has_costs) {
    stats.algorithm = Algorithm::dijkstra;
    sweep_by_cost(problem, max_cost, visit, result);
  } else {
    stats.algorithm = Algorithm::bfs;
    sweep_by_layers(problem, max_cost, disk, visit, result);
  }
  result.status = Status::explored;
}

}  // namespace fewest
