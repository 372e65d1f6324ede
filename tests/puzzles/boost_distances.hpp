// Every search against Boost.Graph's.
#pragma once

#include "tests/support.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

namespace fewest::test {

using Reference =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                          boost::property<boost::edge_weight_t, double>>;
constexpr double unreachable = std::numeric_limits<double>::max();

/// By Boost's breadth-first search if there are no weights, and otherwise by its Dijkstra.
inline std::vector<double> distances(const Reference& graph, std::size_t from, bool weighted) {
  std::vector<double> found(num_vertices(graph), unreachable);
  std::vector<boost::default_color_type> colours(found.size());
  found[from] = 0;
  if (weighted) {
    dijkstra_shortest_paths(graph, from, boost::dummy_property_map(), found.data(),
                            get(boost::edge_weight, graph), get(boost::vertex_index, graph),
                            std::less<>(), std::plus<>(), unreachable, 0.0,
                            boost::default_dijkstra_visitor(), colours.data());
  } else {
    const auto record = make_bfs_visitor(record_distances(found.data(), boost::on_tree_edge()));
    breadth_first_search(graph, from, visitor(record).color_map(colours.data()));
  }
  return found;
}

inline double shown(const Model& model, Cost cost) {
  const auto scale = static_cast<double>(model.space().traits().cost_scale);
  return cost < 0 ? unreachable : static_cast<double>(cost) / scale;
}

inline void require_every_search_finds(const Model& model, double expected, bool with_ida_star) {
  const Traits& traits = model.space().traits();
  std::vector algorithms{Algorithm::automatic, Algorithm::dijkstra};
  if (!traits.has_costs)
    algorithms.insert(algorithms.end(), {Algorithm::bfs, Algorithm::bidirectional});
  if (model.space().bounds) algorithms.push_back(Algorithm::astar);
  if (with_ida_star) algorithms.push_back(Algorithm::idastar);
  for (const Algorithm algorithm : algorithms) {
    for (const auto& [visited, threads] : {std::pair{Visited::automatic, 1}, {Visited::hash, 2}}) {
      const Options options{
          .algorithm = algorithm, .visited = visited, .threads = threads, .self_check = false};
      CAPTURE(name_of(algorithm), threads, expected);
      const double found = shown(model, optimum(model, options));
      CAPTURE(found);
      REQUIRE(std::abs(found - expected) < 1e-9);
    }
  }
}

}  // namespace fewest::test
