// A small part of a space written out in full, by its real states. Drawing and checking build one.
#pragma once

#include <fewest/model.hpp>

#include <span>

namespace fewest {

class KeyIndex;

class StateGraph {
 public:
  using Number = std::uint32_t;
  struct Link {
    Number to;
    Cost cost;
  };
  struct Node {
    PositionPtr position;  ///< The first that had this key.
    bool goal = false;
    bool expanded = false;
    std::size_t first_link = 0, link_count = 0;
  };

  /// Holds the starts, which get the first numbers.
  explicit StateGraph(const Model& model);
  ~StateGraph();

  std::size_t size() const { return nodes_.size(); }
  std::size_t start_count() const { return start_count_; }
  const Node& operator[](Number state) const { return nodes_[state]; }
  std::span<const Link> links(Number state) const {
    return std::span(links_).subspan(nodes_[state].first_link, nodes_[state].link_count);
  }
  Keys keys() const;
  std::optional<Number> find(const Position& position);

  /// Links a state to its successors, and calls `visit(move, to, is_new)` for each.
  void expand(Number state, Visitor<const LegalMove&, Number, bool> visit);

  /// For each state, the cost of its cheapest way along the links to one that `is_end`; `no_way` at
  /// a dead end.
  std::vector<Cost> costs_to(bool (*is_end)(const Node&)) const;

 private:
  /// The number of a position's key, or of a move's; a new key gets `size()`.
  Number number_of(const auto& state);

  std::unique_ptr<KeyIndex> numbers_;
  std::vector<Node> nodes_;
  std::vector<Link> links_;
  std::size_t start_count_ = 0;
  KeyList key_;
  Buffer<Number> found_;
};

}  // namespace fewest
