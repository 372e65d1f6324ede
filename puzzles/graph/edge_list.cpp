// Names and exact weights, and telling the forms of a graph apart.
#include "puzzles/graph/edge_list.hpp"

#include <fewest/bits.hpp>
#include <fewest/cpu.hpp>

#include <fmt/format.h>

#include <numeric>

namespace fewest::graph {
namespace {

constexpr int max_decimals = 18;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Multiplies by a power of ten, unless that leaves the range of costs.
bool shift(Cost& value, std::int64_t places) {
  for (; places > 0 && value != 0; --places) {
    if (value >= no_way / 10) return false;
    value *= 10;
  }
  return true;
}

/// The exact value of a text that `is_number`, without its sign, if it fits.
std::optional<Weight> exact_value(std::string_view text) {
  Cost digits = 0;
  std::int64_t exponent = 0;
  std::int64_t zeros = 0;  // held back, since those at the end need no digits
  bool past_point = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == 'e' || c == 'E') {
      const auto power = to_integer(text.substr(at + (text[at + 1] == '+' ? 2 : 1)));
      if (!power || *power < -1000 || *power > 1000) return std::nullopt;
      exponent += *power;
      break;
    }
    past_point |= c == '.';
    if (!is_digit(c)) continue;
    exponent -= past_point ? 1 : 0;
    ++zeros;
    if (c == '0') continue;
    if (!shift(digits, std::exchange(zeros, 0))) return std::nullopt;
    digits += c - '0';
  }
  exponent = digits == 0 ? 0 : exponent + zeros;
  if (exponent < -max_decimals || !shift(digits, exponent)) return std::nullopt;
  return Weight{digits, static_cast<int>(std::max<std::int64_t>(-exponent, 0))};
}

/// The text from its first line that is neither blank nor a comment.
std::string_view without_comments(std::string_view text) {
  for (text = trim(text);; text = trim(text)) {
    const bool block = text.starts_with("/*");
    if (!block && !text.starts_with('#') && !text.starts_with("//")) return text;
    const std::size_t end = text.find(block ? "*/" : "\n");
    text.remove_prefix(end == none ? text.size() : end + (block ? 2 : 1));
  }
}

/// Whether the text is a directed graph, if it is DOT.
std::optional<bool> dot_kind(std::string_view text) {
  constexpr std::size_t longest_header = 1000;
  const std::size_t brace = text.substr(0, longest_header).find('{');
  if (brace == none) return std::nullopt;
  const std::string header = lower(text.substr(0, brace));
  const auto words = split(header, " \t\r\n\"");
  const std::size_t at = !words.empty() && words[0] == "strict" ? 1 : 0;
  if (at == words.size() || (words[at] != "graph" && words[at] != "digraph")) return std::nullopt;
  return words[at] == "digraph";
}

/// DIMACS has a problem line, with nothing but comments before it.
bool is_dimacs(std::string_view text) {
  while (text.starts_with('c') || text.starts_with('C')) {
    text = trim(text.substr(std::min(text.find('\n'), text.size())));
  }
  const auto words = split(text.substr(0, std::min<std::size_t>(text.find('\n'), 100)));
  return words.size() == 4 && lower(words[0]) == "p" && !is_number(words[1]) && is_number(words[2]);
}

/// Where an adjacency map begins, perhaps after `graph =`.
std::size_t map_start(std::string_view text) {
  const std::size_t brace = text.substr(0, text.find('\n')).find('{');
  return brace == 0 || (brace != none && trim(text.substr(0, brace)).ends_with('=')) ? brace : none;
}

InputError too_large(const Source& source) {
  return {source.name, 1,
          fmt::format("a graph has at most {} nodes and {} edges", max_nodes, max_edges)};
}

/// The number that is written exactly so, or else the largest `Word`.
Word as_number(std::string_view name) {
  constexpr Word no_number = ~Word{0};
  if (name.empty() || name.size() > 18 || (name[0] == '0' && name.size() > 1)) return no_number;
  Word number = 0;
  for (const char c : name) {
    if (!is_digit(c)) return no_number;
    number = number * 10 + static_cast<Word>(c - '0');
  }
  return number;
}

}  // namespace

Names::Names(Source source)
    : source_(std::move(source)),
      number_limit_(std::min<Word>(2 * source_.text.size() + (1 << 16), max_nodes)) {}

Node Names::add(std::string_view name) {
  if (const Word number = as_number(name); number < number_limit_) return add_number(number);
  auto known = text_indices_.find(name);
  if (known == text_indices_.end()) {
    if (texts_.size() == max_nodes) throw too_large(source_);
    const std::less<> before;
    if (before(name.data(), source_.text.data()) ||
        !before(name.data(), source_.text.data() + source_.text.size())) {
      name = copies_.emplace_back(name);
    }
    known = text_indices_.emplace(name, static_cast<Node>(texts_.size())).first;
    texts_.push_back(name);
  }
  return max_nodes + known->second;
}

void Names::settle(std::vector<Edge>& edges) {
  std::vector<Node> before(named_.size());
  for (std::size_t word = 0; word < named_.size(); ++word) {
    before[word] = static_cast<Node>(numbers_.size());
    for (Word bits = named_[word]; bits != 0; bits &= bits - 1) {
      numbers_.push_back(static_cast<Node>(64 * word) + static_cast<Node>(std::countr_zero(bits)));
    }
  }
  const auto node_of = [&](Node stand_in) {
    if (stand_in >= max_nodes) return stand_in - max_nodes + static_cast<Node>(numbers_.size());
    const Word lower_ones = named_[stand_in / 64] & low_bits(stand_in % 64);
    return before[stand_in / 64] + static_cast<Node>(std::popcount(lower_ones));
  };
  with_best_cpu([&] {
    for (Edge& edge : edges) edge = {node_of(edge.first), node_of(edge.second)};
  });
}

void Names::count_from_one(std::size_t count) {
  numbers_.resize(count);
  std::iota(numbers_.begin(), numbers_.end(), 1);
}

std::string Names::operator[](Node node) const {
  return node < numbers_.size() ? std::to_string(numbers_[node])
                                : std::string(texts_[node - numbers_.size()]);
}

std::optional<Node> Names::find(std::string_view name) const {
  if (const auto known = text_indices_.find(name); known != text_indices_.end()) {
    return static_cast<Node>(numbers_.size()) + known->second;
  }
  const auto at = std::ranges::lower_bound(numbers_, as_number(name));
  if (at == numbers_.end() || *at != as_number(name)) return std::nullopt;
  return static_cast<Node>(at - numbers_.begin());
}

bool is_number(std::string_view text) {
  const auto skip = [&](std::string_view any) {
    const bool there = !text.empty() && any.find(text[0]) != none;
    text.remove_prefix(there ? 1 : 0);
    return there;
  };
  const auto skip_digits = [&] {
    const auto count = std::ranges::find_if_not(text, is_digit) - text.begin();
    text.remove_prefix(static_cast<std::size_t>(count));
    return count;
  };
  skip("+-");
  auto digits = skip_digits();
  if (skip(".")) digits += skip_digits();
  if (digits == 0 || !skip("eE")) return digits > 0 && text.empty();
  skip("+-");
  return skip_digits() > 0 && text.empty();
}

void EdgeList::add(Node from, Node to, std::string_view weight, std::string_view where) {
  if (weight_key.empty()) {
    add(from, to);
    return;
  }
  if (!is_number(weight))
    throw source.error(where, "a weight must be a number, not " + quote(weight));
  const auto value = exact_value(weight);
  if (weight[0] == '-' && (!value || value->digits != 0)) {
    throw source.error(where, "the weight " + quote(weight) + " is negative");
  }
  add(from, to, value.value_or(Weight{no_way, 0}), where);
}

void EdgeList::add(Node from, Node to, Weight weight, std::string_view where) {
  if (weight_key.empty()) {
    add(from, to);
    return;
  }
  auto& [edges, weights] = arcs;
  if (weights.empty()) {
    weights.reserve(edges.capacity());
    weights.assign(edges.size(), scale);
  }
  bool fits = weight.digits < no_way;
  if (const int more = weight.decimals - decimals_; more > 0) {
    for (Cost& earlier : weights) fits &= shift(earlier, more);
    shift(scale, more);
    decimals_ = weight.decimals;
  }
  if (!fits || !shift(weight.digits, decimals_ - weight.decimals)) {
    throw source.error(
        where,
        "weights are added exactly, in 18 digits from the largest weight's "
        "first to the finest weight's last; this one overflows them: round the weights");
  }
  edges.emplace_back(from, to);
  weights.push_back(weight.digits);
}

EdgeList read_graph(const Source& source, std::string_view weight_name) {
  EdgeList graph(source, lower(weight_name));
  // Room that stays unused costs nothing, whereas growing would copy a large graph several times.
  graph.arcs.edges.reserve(source.text.size() / 10);
  const std::string_view text = without_comments(source.text);
  const bool has_numbered_nodes = is_dimacs(text);
  if (has_numbered_nodes) {
    read_dimacs(graph);
  } else if (text.starts_with("<?xml") || text.starts_with("<!") || text.starts_with("<graphml")) {
    read_graphml(graph);
  } else if (const std::size_t start = map_start(text); start != none) {
    read_adjacency_map(graph, text.substr(start));
  } else if (const auto directed = dot_kind(text)) {
    read_dot(graph, *directed);
  } else if (text.starts_with("[[") || text.starts_with("[(") || text.starts_with("[\n")) {
    throw source.error(text,
                       "a nested list could be edges, a matrix or lists of neighbours: write "
                       "one edge a line, or a map such as {0: [1, 2]}");
  } else {
    read_edge_lines(graph);
  }
  if (!has_numbered_nodes) graph.names.settle(graph.arcs.edges);
  if (graph.names.size() == 0) throw InputError(source.name, 1, "the graph has no nodes");
  if (graph.names.size() > max_nodes || graph.arcs.edges.size() > max_edges)
    throw too_large(source);
  return graph;
}

}  // namespace fewest::graph
