// The names of a graph's nodes.
#pragma once

#include <fewest/keys.hpp>
#include <fewest/text.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>

namespace fewest::graph {

using Node = std::uint32_t;
inline constexpr Node max_nodes = Node{1} << 30;
inline constexpr std::size_t max_edges = (std::size_t{1} << 31) - 1;

using Edge = std::pair<Node, Node>;

/// Most large graphs use small numbers, which need no hashing: while a file is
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
  /// The same for many, and sooner.
  void add_all(std::span<const std::string_view> names, Node* nodes);
  Word number_limit() const { return number_limit_; }

  /// Ends the adding, and replaces each stand-in by its node.
  void settle(std::vector<Edge>& edges);
  /// After that: the nodes go by these names, where they are not empty.
  void relabel(std::vector<std::string> labels) { labels_ = std::move(labels); }

  /// While adding: how many there are, whether one is there, and how far the numbers go if all
  /// names are such.
  std::size_t added() const;
  bool empty() const { return named_.empty() && texts_.empty(); }
  bool has(std::string_view name) const;
  std::optional<Word> largest_number() const;

  std::size_t size() const { return numbers_.size() + texts_.size(); }
  std::string operator[](Node node) const;
  std::optional<Node> find(std::string_view name) const;

 private:
  /// Its place among the texts, or null.
  const Node* index_of(std::string_view name) const;

  Source source_;
  Word number_limit_;
  std::vector<Word> named_;  // a bit for each number
  std::vector<Node> numbers_;
  std::vector<std::string_view> texts_;
  // Most names fit a word, where they are compared without a look at the source.
  boost::unordered_flat_map<Word, Node> short_indices_;
  boost::unordered_flat_map<std::string_view, Node> long_indices_;
  std::deque<std::string> copies_;  // of those texts that the source does not hold as they are
  std::vector<std::string> labels_;
};

InputError too_large(const Source& source);

}  // namespace fewest::graph
