// Any puzzle as a directed Boost.Graph graph, so that its algorithms and visitors run on it.
#pragma once

#include <fewest/solve.hpp>

#include <boost/container_hash/hash.hpp>
#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/transform_iterator.hpp>
#include <boost/property_map/function_property_map.hpp>

#include <deque>
#include <unordered_map>

namespace fewest {

/// Vertices and edges are numbers, given out as they are found; vertex 0 is the start. A vertex is
/// expanded when its edges are first asked for, so `breadth_first_visit` and its like work on an
/// endless space. `vertices`, `edges` and their counts expand everything. It is not thread-safe.
template <Puzzle P>
class PuzzleGraph {
  static_assert(detail::members_fit<P>());

 public:
  using State = typename P::State;
  using vertex_descriptor = std::size_t;
  struct edge_descriptor {
    std::size_t number = 0;
    auto operator<=>(const edge_descriptor&) const = default;
  };
  struct Edge {
    vertex_descriptor source, target;
    MoveOf<P> move;
    CostOf<P> cost;
  };

  struct ToEdge {
    edge_descriptor operator()(std::size_t number) const { return {number}; }
  };
  using vertex_iterator = boost::counting_iterator<std::size_t>;
  using out_edge_iterator = boost::transform_iterator<ToEdge, vertex_iterator>;
  using edge_iterator = out_edge_iterator;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::allow_parallel_edge_tag;
  struct traversal_category : boost::incidence_graph_tag,
                              boost::vertex_list_graph_tag,
                              boost::edge_list_graph_tag {};
  using vertices_size_type = std::size_t;
  using edges_size_type = std::size_t;
  using degree_size_type = std::size_t;

  struct Weights {
    const PuzzleGraph* graph;
    CostOf<P> operator()(edge_descriptor edge) const { return (*graph)[edge].cost; }
  };
  using WeightMap = boost::function_property_map<Weights, edge_descriptor, CostOf<P>>;

  explicit PuzzleGraph(P puzzle) : rules_(std::move(puzzle)) {
    detail::for_each_start(rules_.puzzle, [this](const State& start) { vertex_of(start); });
  }

  static vertex_descriptor null_vertex() { return ~std::size_t{0}; }
  const State& operator[](vertex_descriptor vertex) const { return vertices_[vertex].state; }
  const Edge& operator[](edge_descriptor edge) const { return edges_[edge.number]; }
  bool is_goal(vertex_descriptor vertex) const { return rules_.puzzle.goal((*this)[vertex]); }

  vertex_descriptor vertex_of(const State& state) const {
    KeyList key;
    rules_.append_key(state, key);
    const auto [entry, fresh] = numbers_.try_emplace({key.begin(), key.end()}, vertices_.size());
    if (fresh) vertices_.push_back({state});
    return entry->second;
  }

  friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(vertex_descriptor vertex,
                                                                   const PuzzleGraph& graph) {
    const Vertex& expanded = graph.expand(vertex);
    return {edge_at(expanded.first_edge), edge_at(expanded.first_edge + *expanded.degree)};
  }
  friend std::size_t out_degree(vertex_descriptor vertex, const PuzzleGraph& graph) {
    return *graph.expand(vertex).degree;
  }
  friend vertex_descriptor source(edge_descriptor edge, const PuzzleGraph& graph) {
    return graph[edge].source;
  }
  friend vertex_descriptor target(edge_descriptor edge, const PuzzleGraph& graph) {
    return graph[edge].target;
  }

  friend std::size_t num_vertices(const PuzzleGraph& graph) {
    return graph.expand_all().vertices_.size();
  }
  friend std::size_t num_edges(const PuzzleGraph& graph) {
    return graph.expand_all().edges_.size();
  }
  friend std::pair<vertex_iterator, vertex_iterator> vertices(const PuzzleGraph& graph) {
    return {vertex_iterator(0), vertex_iterator(num_vertices(graph))};
  }
  friend std::pair<edge_iterator, edge_iterator> edges(const PuzzleGraph& graph) {
    return {edge_at(0), edge_at(num_edges(graph))};
  }

  friend boost::identity_property_map get(boost::vertex_index_t /*unused*/,
                                          const PuzzleGraph& /*unused*/) {
    return {};
  }
  friend WeightMap get(boost::edge_weight_t /*unused*/, const PuzzleGraph& graph) {
    return WeightMap({&graph});
  }

 private:
  struct Vertex {
    State state;
    std::size_t first_edge = 0;
    std::optional<std::size_t> degree{};
  };

  static edge_iterator edge_at(std::size_t number) { return {vertex_iterator(number), ToEdge{}}; }

  const Vertex& expand(vertex_descriptor number) const {
    Vertex& vertex = vertices_[number];
    if (vertex.degree) return vertex;
    const Traits& traits = rules_.space().traits();
    auto emit = detail::emit_to<P>([&](bool legal, const auto& move, const State& next, Cost cost) {
      if (!legal) return;
      edges_.push_back({number, vertex_of(next), detail::MoveType<P>::from(move),
                        detail::in_puzzle_units<P>(traits.has_costs ? cost : 1, traits)});
    });
    vertex.first_edge = edges_.size();
    rules_.puzzle.successors(vertex.state, emit);
    vertex.degree = edges_.size() - vertex.first_edge;
    return vertex;
  }

  const PuzzleGraph& expand_all() const {
    for (; expanded_ < vertices_.size(); ++expanded_) expand(expanded_);
    return *this;
  }

  detail::PuzzleRulebook<P> rules_;
  mutable std::unordered_map<std::vector<Word>, std::size_t, boost::hash<std::vector<Word>>>
      numbers_;
  mutable std::deque<Vertex> vertices_;  // a deque, so that references outlive its growth
  mutable std::deque<Edge> edges_;
  mutable std::size_t expanded_ = 0;
};

}  // namespace fewest

template <class P>
struct boost::property_map<fewest::PuzzleGraph<P>, boost::vertex_index_t> {
  using type = identity_property_map;
  using const_type = type;
};

template <class P>
struct boost::property_map<fewest::PuzzleGraph<P>, boost::edge_weight_t> {
  using type = typename fewest::PuzzleGraph<P>::WeightMap;
  using const_type = type;
};
