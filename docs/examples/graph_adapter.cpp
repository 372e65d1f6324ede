// Boost.Graph's algorithms on a puzzle: which numbers can be turned into each other?
#include <fewest/boost_graph.hpp>

#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/strong_components.hpp>

#include <iostream>

struct Squares {
  using State = int;
  using Cost = int;
  State start() const { return 2; }
  bool goal(State n) const { return n == 0; }
  void successors(State n, auto& emit) const {
    emit("square", n * n % 20, 3);
    if (n % 2 == 0) emit("add 2", (n + 2) % 20, 1);
    if (n == 6) emit("halve", 3, 1);
  }
};

int main() {
  const fewest::PuzzleGraph graph(Squares{});
  std::vector<int> component(num_vertices(graph));
  std::cout << boost::strong_components(graph, component.data()) << " components, ";

  std::vector<fewest::Cost> cost(num_vertices(graph));
  boost::dijkstra_shortest_paths(graph, 0, boost::distance_map(cost.data()));
  std::cout << "cost " << cost[graph.vertex_of(0)] << '\n';
}
