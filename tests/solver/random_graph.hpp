// A seeded random graph as a puzzle, with keys of any width, and its true distances.
#pragma once

#include <fewest/puzzle.hpp>

#include <queue>
#include <random>

namespace fewest::test {

struct Arc {
  std::uint32_t to;
  int cost;
};
using Arcs = std::vector<std::vector<Arc>>;

struct GraphShape {
  std::uint32_t nodes = 1000;
  std::uint32_t degree = 3;
  std::uint32_t reach = 0;  ///< How far apart neighbours' numbers are, for a deep graph; 0 is any.
  bool reversible = false;
  int max_cost = 0;  ///< Costs go from 0 to this; if it is 0, moves have none.
  std::size_t key_bits = 64;
  bool scattered = true;  ///< Keys use all their bits, rather than being the nodes' numbers.
  bool dense = false;
};

struct RandomGraph {
  RandomGraph(const GraphShape& wanted, std::uint64_t seed)
      : shape(wanted), out(shape.nodes), in(shape.nodes) {
    std::mt19937_64 random(seed);
    const auto below = [&](std::uint32_t end) {
      return static_cast<std::uint32_t>(random() % end);
    };
    const auto join = [&](std::uint32_t from, std::uint32_t to, int cost) {
      out[from].push_back({to, cost});
      in[to].push_back({from, cost});
    };
    for (std::uint32_t from = 0; from < shape.nodes; ++from) {
      for (std::uint32_t i = 0, arcs = 1 + below(2 * shape.degree - 1); i < arcs; ++i) {
        const std::uint32_t to =
            (from + below(shape.reach != 0 ? shape.reach : shape.nodes)) % shape.nodes;
        const int cost =
            shape.max_cost == 0
                ? 1
                : static_cast<int>(below(static_cast<std::uint32_t>(shape.max_cost) + 1));
        join(from, to, cost);
        if (shape.reversible) join(to, from, cost);
      }
    }
    for (std::uint32_t i = 0, count = 1 + below(2); i < count; ++i)
      starts.push_back(below(shape.nodes / 8 + 1));
    for (std::uint32_t i = 0, count = 1 + below(3); i < count; ++i)
      goals.push_back(below(shape.nodes));
    from_start = distances(out, starts);
    to_goal = distances(in, goals);
  }

  /// -1 if there is no way.
  Cost optimum() const {
    Cost least = no_way;
    for (const std::uint32_t goal : goals) least = std::min(least, from_start[goal]);
    return least == no_way ? -1 : least;
  }

  std::vector<std::uint64_t> layers() const {
    std::vector<Cost> sorted = from_start;
    std::ranges::sort(sorted);
    std::vector<std::uint64_t> sizes;
    for (std::size_t i = 0; i < sorted.size() && sorted[i] != no_way; ++i) {
      if (i == 0 || sorted[i] != sorted[i - 1]) sizes.push_back(0);
      ++sizes.back();
    }
    return sizes;
  }

  static std::vector<Cost> distances(const Arcs& arcs, const std::vector<std::uint32_t>& sources) {
    std::vector<Cost> found(arcs.size(), no_way);
    std::priority_queue<std::pair<Cost, std::uint32_t>> open;
    for (const std::uint32_t source : sources) open.emplace(found[source] = 0, source);
    while (!open.empty()) {
      const auto [negated, node] = open.top();
      open.pop();
      for (const Arc& arc : arcs[node]) {
        const Cost cost = arc.cost - negated;
        if (cost >= found[arc.to]) continue;
        found[arc.to] = cost;
        open.emplace(-cost, arc.to);
      }
    }
    return found;
  }

  GraphShape shape;
  Arcs out, in;
  std::vector<std::uint32_t> starts, goals;
  std::vector<Cost> from_start, to_goal;
};

/// Only what every puzzle has, and the settings of its shape.
template <std::size_t Words>
struct BareWalk {
  using State = std::uint32_t;
  using Cost = int;
  const RandomGraph* graph;

  void start_states(auto& emit) const {
    for (const State start : graph->starts) emit(start);
  }
  bool goal(State node) const { return std::ranges::count(graph->goals, node) > 0; }
  void successors(State node, auto& emit) const {
    for (const Arc& arc : graph->out[node]) emit(arc.to, arc.to, arc.cost);
  }

  /// The node's number lies in the lowest 20 bits, under bits that follow from it.
  std::array<Word, Words> encode(State node) const {
    std::array<Word, Words> key{};
    const std::size_t last = (key_bits() - 1) / 64;
    for (std::size_t i = 0; i <= last && graph->shape.scattered; ++i)
      key[i] = node * (0x9e3779b97f4a7c15 + 2 * i);
    key[0] = key[0] << 20 | node;
    key[last] &= low_bits(key_bits() - 64 * last);
    return key;
  }
  State decode(const std::array<Word, Words>& key) const { return key[0] & low_bits(20); }

  std::size_t key_bits() const { return graph->shape.key_bits; }
  std::uint64_t dense_size() const { return graph->shape.dense ? graph->shape.nodes : 0; }
  bool reversible() const { return graph->shape.reversible; }
  bool has_costs() const { return graph->shape.max_cost > 0; }
};

/// With a way back, a numbering of its own, and a bound that is admissible but not consistent.
struct InformedWalk : BareWalk<1> {
  void goal_states(auto& emit) const {
    for (const State goal : graph->goals) emit(goal);
  }
  void predecessors(State node, auto& emit) const {
    for (const Arc& arc : graph->in[node]) emit(node, arc.to, arc.cost);
  }
  std::uint64_t dense_index(State node) const { return graph->shape.nodes - 1 - node; }
  State state_at(std::uint64_t index) const {
    return graph->shape.nodes - 1 - static_cast<State>(index);
  }
  fewest::Cost lower_bound(State node) const {
    return graph->to_goal[node] == no_way ? node % 3 : graph->to_goal[node] * (2 + node % 3) / 4;
  }
};

}  // namespace fewest::test
