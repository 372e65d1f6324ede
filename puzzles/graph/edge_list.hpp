// A graph as its file gives it, and the readers of each form.
#pragma once

#include <fewest/keys.hpp>
#include <fewest/text.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>

namespace fewest::graph {

using Node = std::uint32_t;
inline constexpr Node max_nodes = Node{1} << 31;
inline constexpr std::size_t max_edges = (std::size_t{1} << 31) - 1;

/// Numbers the nodes in the order in which they are first named.
class Names {
 public:
  /// The names are mostly views of the source, so it is kept.
  explicit Names(Source source);

  std::size_t size() const { return size_; }
  std::string operator[](Node node) const;
  std::optional<Node> find(std::string_view name) const;

  Node add(std::string_view name) {
    const Word number = as_number(name);
    return number < by_number_limit_ ? add_number(number) : add_text(name);
  }
  /// For a number below `number_limit()`, the same as adding it as a name, only quicker.
  Node add_number(Word number) {
    if (number >= by_number_.size()) by_number_.resize(std::min(2 * number + 1, by_number_limit_));
    Node& known = by_number_[number];
    if (known == 0) known = append(number) + 1;
    return known - 1;
  }
  Word number_limit() const { return by_number_limit_; }

  /// Makes the nodes 0 to `count - 1`, named 1 to `count`, which takes no memory.
  void count_from_one(std::size_t count);

 private:
  static Word as_number(std::string_view name);
  Node add_text(std::string_view name);
  Node append(Word label);

  Source source_;
  std::size_t size_ = 0;
  bool counted_ = false;
  // Most large graphs name their nodes by small numbers, which need no hashing.
  Word by_number_limit_;
  std::vector<Node> by_number_;  // each node plus one
  boost::unordered_flat_map<std::string_view, Node> by_text_;
  std::vector<Word> labels_;  // a number, or the limit plus an index into `texts_`
  std::vector<std::string_view> texts_;
  std::deque<std::string> copies_;
};

/// A weight as it was written: `digits` times ten to the power of minus `decimals`.
struct Weight {
  Cost digits = 1;
  int decimals = 0;
};

class EdgeList {
 public:
  /// `weight_name` is the attribute or column that holds weights; if empty, they are ignored.
  EdgeList(const Source& file, std::string weight_name)
      : source(file), names(file), weight_key(std::move(weight_name)) {}

  /// Among edges with weights, one without weighs 1.
  void add(Node from, Node to) {
    edges.emplace_back(from, to);
    if (!weights.empty()) weights.push_back(scale);
  }
  /// Errors are reported at `where`, a view of the source.
  void add(Node from, Node to, Weight weight, std::string_view where);
  void add(Node from, Node to, std::string_view weight, std::string_view where);

  bool is_weight_key(std::string_view name) const {
    return !weight_key.empty() && lower(name) == weight_key;
  }

  using Edge = std::pair<Node, Node>;

  Source source;
  Names names;
  std::string weight_key;
  bool directed = true;
  std::vector<Edge> edges;
  std::vector<Cost>
      weights;  ///< One for each edge, in units of 1 / `scale`; empty if there are none.
  Cost scale = 1;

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
