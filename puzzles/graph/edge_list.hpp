// A graph as its file gives it, and the readers of each form.
#pragma once

#include <fewest/keys.hpp>
#include <fewest/text.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>

namespace fewest::graph {

inline constexpr std::size_t none = std::string_view::npos;

using Node = std::uint32_t;
inline constexpr Node max_nodes = Node{1} << 30;
inline constexpr std::size_t max_edges = (std::size_t{1} << 31) - 1;

using Edge = std::pair<Node, Node>;

/// The nodes' names. Most large graphs use small numbers, which need no hashing: while a file is
/// read they stand for themselves. In the end they come first, in order, and then the other names.
class Names {
 public:
  /// The names are mostly views of the source, so it is kept.
  explicit Names(Source source);

  /// Both return a stand-in for the node. `number` must be below `number_limit()`.
  Node add(std::string_view name);
  Node add_number(Word number) {
    if (number / 64 >= named_.size()) named_.resize(number / 32 + 1);
    named_[number / 64] |= Word{1} << number % 64;
    return static_cast<Node>(number);
  }
  Word number_limit() const { return number_limit_; }

  /// Ends the adding, and replaces each stand-in by its node.
  void settle(std::vector<Edge>& edges);
  /// Instead of adding: the nodes from 0 on are named 1 to `count`.
  void count_from_one(std::size_t count);

  std::size_t size() const { return numbers_.size() + texts_.size(); }
  std::string operator[](Node node) const;
  std::optional<Node> find(std::string_view name) const;

 private:
  Source source_;
  Word number_limit_;
  std::vector<Word> named_;  // a bit for each number
  std::vector<Node> numbers_;
  std::vector<std::string_view> texts_;
  boost::unordered_flat_map<std::string_view, Node> text_indices_;
  std::deque<std::string> copies_;  // of those texts that the source does not hold as they are
};

/// A weight as it was written: `digits` times ten to the power of minus `decimals`.
struct Weight {
  Cost digits = 1;
  int decimals = 0;
};

struct Arcs {
  std::vector<Edge> edges;
  std::vector<Cost> weights;  ///< One for each edge, or none at all.
};

class EdgeList {
 public:
  /// `weight_name` is the attribute or column that holds weights; if empty, they are ignored.
  EdgeList(const Source& file, std::string weight_name)
      : source(file), names(file), weight_key(std::move(weight_name)) {}

  /// Among edges with weights, one without weighs 1.
  void add(Node from, Node to) {
    arcs.edges.emplace_back(from, to);
    if (!arcs.weights.empty()) arcs.weights.push_back(scale);
  }
  /// Errors are reported at `where`, a view of the source.
  void add(Node from, Node to, Weight weight, std::string_view where);
  void add(Node from, Node to, std::string_view weight, std::string_view where);

  bool is_weight_key(std::string_view name) const {
    return !weight_key.empty() && lower(name) == weight_key;
  }

  Source source;
  Names names;
  std::string weight_key;
  bool directed = true;
  Arcs arcs;
  Cost scale = 1;  ///< So many units of weight make 1.

 private:
  int decimals_ = 0;
};

bool is_number(std::string_view text);

/// Reads a graph of any form.
EdgeList read_graph(const Source& source, std::string_view weight_name);
void read_edge_lines(EdgeList& graph);
void read_dimacs(EdgeList& graph);
void read_adjacency_map(EdgeList& graph, std::string_view text);
void read_dot(EdgeList& graph, bool directed);
void read_graphml(EdgeList& graph);

}  // namespace fewest::graph
