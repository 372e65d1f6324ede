// Names and exact weights, and telling the forms of a graph apart.
#include "puzzles/graph/edge_list.hpp"

#include <fmt/format.h>

namespace fewest::graph {
namespace {

constexpr std::size_t none = std::string_view::npos;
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

}  // namespace

Names::Names(Source source)
    : source_(std::move(source)), by_number_limit_(source_.text.size() / 2 + 1024) {}

Word Names::as_number(std::string_view name) {
  constexpr Word no_number = ~Word{0};
  if (name.empty() || name.size() > 18 || (name[0] == '0' && name.size() > 1)) return no_number;
  Word number = 0;
  for (const char c : name) {
    if (!is_digit(c)) return no_number;
    number = number * 10 + static_cast<Word>(c - '0');
  }
  return number;
}

Node Names::append(Word label) {
  if (size_ == max_nodes) {
    throw InputError(source_.name, 1, fmt::format("a graph has at most {} nodes", max_nodes));
  }
  labels_.push_back(label);
  return static_cast<Node>(size_++);
}

Node Names::add_text(std::string_view name) {
  if (const auto known = by_text_.find(name); known != by_text_.end()) return known->second;
  const std::less<> before;
  if (before(name.data(), source_.text.data()) ||
      !before(name.data(), source_.text.data() + source_.text.size())) {
    name = copies_.emplace_back(name);
  }
  texts_.push_back(name);
  return by_text_[name] = append(by_number_limit_ + texts_.size() - 1);
}

void Names::count_from_one(std::size_t count) {
  size_ = count;
  counted_ = true;
}

std::string Names::operator[](Node node) const {
  const Word label = counted_ ? Word{node} + 1 : labels_[node];
  return counted_ || label < by_number_limit_ ? std::to_string(label)
                                              : std::string(texts_[label - by_number_limit_]);
}

std::optional<Node> Names::find(std::string_view name) const {
  const Word number = as_number(name);
  if (counted_) {
    if (number - 1 < size_) return static_cast<Node>(number - 1);
  } else if (number < by_number_.size()) {
    if (by_number_[number] != 0) return by_number_[number] - 1;
  } else if (const auto known = by_text_.find(name); known != by_text_.end()) {
    return known->second;
  }
  return std::nullopt;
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
  graph.edges.reserve(source.text.size() / 10);
  const std::string_view text = without_comments(source.text);
  if (text.starts_with("<?xml") || text.starts_with("<!") || text.starts_with("<graphml")) {
    read_graphml(graph);
  } else if (const std::size_t start = map_start(text); start != none) {
    read_adjacency_map(graph, text.substr(start));
  } else if (const auto directed = dot_kind(text)) {
    read_dot(graph, *directed);
  } else if (text.starts_with("[[") || text.starts_with("[(") || text.starts_with("[\n")) {
    throw source.error(text,
                       "a nested list could be edges, a matrix or lists of neighbours: write "
                       "one edge a line, or a map such as {0: [1, 2]}");
  } else if (is_dimacs(text)) {
    read_dimacs(graph);
  } else {
    read_edge_lines(graph);
  }
  if (graph.names.size() == 0) throw InputError(source.name, 1, "the graph has no nodes");
  if (graph.edges.size() > max_edges) {
    throw InputError(source.name, 1, fmt::format("a graph has at most {} edges", max_edges));
  }
  return graph;
}

}  // namespace fewest::graph
