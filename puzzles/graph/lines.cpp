// Reads the forms with one edge a line: edge lists and DIMACS.
#include <fewest/bits.hpp>

#include <fmt/format.h>

#include <cstring>

#include "puzzles/graph/edge_list.hpp"

namespace fewest::graph {
namespace {

using Fields = std::vector<std::string_view>;

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  return line;
}

/// A line of two or three plain numbers, which is nearly every line of a large file.
struct Numbers {
  std::array<Word, 3> values{};
  std::size_t count = 0;
  std::size_t length = 0;  ///< With the line's end.
};

/// Reads up to 8 digits at once, so that the length of a number is not a branch to be guessed.
std::size_t read_digits(const char* text, Word& value) {
  constexpr Word ones = 0x0101010101010101;
  Word bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  bytes ^= '0' * ones;
  const Word others = (bytes | (bytes + 0x76 * ones)) & 0x80 * ones;
  const auto digits = static_cast<std::size_t>(std::countr_zero(others)) / 8;
  bytes <<= (64 - 8 * digits) % 64;
  bytes = (bytes * 10 + (bytes >> 8)) & 0x00ff00ff00ff00ff;
  bytes = (bytes * 100 + (bytes >> 16)) & 0x0000ffff0000ffff;
  value = (bytes * 10000 + (bytes >> 32)) & low_bits(32);
  return digits;
}

/// A line that holds anything else, or ends the file, gives a count of 0.
Numbers plain_numbers(std::string_view rest, char separator) {
  constexpr std::size_t longest = 32;
  if (rest.size() < longest) return {};
  Numbers line;
  for (const char* at = rest.data(); line.count < 3; ++at) {
    const std::size_t digits = read_digits(at, line.values[line.count++]);
    if (digits == 0 || (int{*at == '0'} & int{digits > 1}) != 0) return {};
    at += digits;
    if (*at == separator) continue;
    at += *at == '\r' ? 1 : 0;
    if (*at != '\n') return {};
    line.length = static_cast<std::size_t>(at + 1 - rest.data());
    return line;
  }
  return {};
}

class EdgeLines {
 public:
  explicit EdgeLines(EdgeList& graph) : graph_(graph), source_(graph.source) {}

  void read() {
    for (std::string_view rest = source_.text; !rest.empty();) {
      if (!take_plain_line(rest)) read_line(trim(take_line(rest)));
    }
    refuse_size_line();
  }

 private:
  bool take_plain_line(std::string_view& rest) {
    if (!plain_order_) return false;
    const Numbers line = plain_numbers(rest, separator_);
    Names& names = graph_.names;
    if (line.count < (needs_weights_ ? 3 : 2) ||
        std::max(line.values[0], line.values[1]) >= names.number_limit()) {
      return false;
    }
    const Node from = names.add_number(line.values[0]);
    const Node to = names.add_number(line.values[1]);
    if (line.count == 2) {
      graph_.add(from, to);
    } else {
      graph_.add(from, to, Weight{static_cast<Cost>(line.values[2]), 0}, rest);
    }
    rest.remove_prefix(line.length);
    return true;
  }

  void read_line(std::string_view line) {
    if (line.empty() || line[0] == '#' || line[0] == '%') return;
    if (first_.empty()) choose_separator(line);
    split_fields(line);
    while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
    if (fields_.empty()) return;
    if (first_.empty()) {
      first_ = line;
      has_header_ = read_header();
      plain_order_ = from_ == 0 && to_ == 1 && weight_ == 2;
      if (has_header_) return;
    }
    if (!has_header_ && fields_.size() > 2 && fields_[1] == "->")
      fields_.erase(fields_.begin() + 1);
    if (fields_.size() <= std::max(from_, to_) || fields_.size() > columns_ ||
        fields_[from_].empty() || fields_[to_].empty() || fields_[to_] == "-" ||
        fields_[to_] == "--") {
      throw source_.error(line, "expected `from to` or `from to weight`, not " + quote(line));
    }
    const Node from = graph_.names.add(fields_[from_]);
    const Node to = graph_.names.add(fields_[to_]);
    const std::string_view weight = weight_ < fields_.size() ? fields_[weight_] : "";
    if (weight.empty() || graph_.weight_key.empty()) {
      if (needs_weights_)
        throw source_.error(line, "the header names a weight, but this edge has none");
      graph_.add(from, to);
    } else if (separator_ == ',' || separator_ == ' ') {
      graph_.add(from, to, weight, line);
    } else {
      graph_.add(from, to, with_decimal_point(weight, line), line);
    }
  }

  /// Spreadsheets that write a decimal comma separate by semicolons or tabs.
  void choose_separator(std::string_view line) {
    const std::size_t first = line.find_first_of(",;\t");
    separator_ = first == none ? ' ' : line[first];
    if (first != none && line.find(separator_, first + 1) == none && line.find(',') != none) {
      separator_ = ',';
    }
  }

  std::string with_decimal_point(std::string_view weight, std::string_view line) {
    std::string text(weight);
    const std::size_t mark = text.find_first_of(",.");
    if (mark == none) return text;
    const bool has_comma = text[mark] == ',';
    if (decimal_mark_ != text[mark] &&
        (decimal_mark_ != '\0' ||
         (has_comma && mark + 4 == text.size() && !text.starts_with("0,")))) {
      throw source_.error(line, "the mark in " + quote(weight) +
                                    " could stand for decimals or for thousands: write a point for "
                                    "decimals, and nothing for thousands");
    }
    decimal_mark_ = std::exchange(text[mark], '.');
    return text;
  }

  void split_fields(std::string_view line) {
    const bool by_own = separator_ != ' ' && line.find(separator_) != none;
    const char separator = by_own ? separator_ : line.find(',') != none ? ',' : ' ';
    split_at(line, separator);
    if (separator == '\t' && fields_.size() == 2 && line.find(' ') != none) {
      // `a b<tab>3` is an edge with a weight, but `New York<tab>Boston` is one without.
      split_at(line, ' ');
      if (fields_.size() != 3 || !is_number(fields_[2])) split_at(line, '\t');
    }
  }

  void split_at(std::string_view line, char separator) {
    fields_.clear();
    unquoted_.clear();
    const auto ends = [&](char c) { return separator == ' ' ? is_blank(c) : c == separator; };
    for (const char *at = line.data(), *end = at + line.size(); at < end; at += at < end ? 1 : 0) {
      at = std::find_if_not(at, end, is_blank);
      if (at < end && *at == '"') {
        fields_.push_back(take_quoted(at, end));
        at = std::find_if(at, end, [&](char c) { return ends(c) || !is_blank(c); });
        if (at < end && !ends(*at)) throw source_.error({at, end}, "text after a closing quote");
        continue;
      }
      const char* const first = at;
      const char* last = at = std::find_if(at, end, ends);
      while (last > first && is_blank(last[-1])) --last;
      fields_.emplace_back(first, last);
    }
  }

  std::string_view take_quoted(const char*& at, const char* end) {
    const std::string_view opening(at, end);
    std::string& text = unquoted_.emplace_back();
    for (++at; at < end; text += *at++) {
      if (*at != '"') continue;
      ++at;
      if (at == end || *at != '"') return text;
    }
    throw source_.error(opening, "this quote is not closed");
  }

  bool read_header() {
    const auto column = [&](auto... titles) {
      const auto at = std::ranges::find_if(
          fields_, [&](std::string_view field) { return ((lower(field) == titles) || ...); });
      return at == fields_.end() ? none : static_cast<std::size_t>(at - fields_.begin());
    };
    const std::size_t from = column("source", "from");
    const std::size_t to = column("target", "to");
    // `source target 5` is an edge.
    if (from == none || to == none || std::ranges::any_of(fields_, is_number)) return false;
    from_ = from;
    to_ = to;
    weight_ = column(graph_.weight_key);
    if (weight_ == none && fields_.size() <= 3 && from_ + to_ == 1) weight_ = 2;
    needs_weights_ = weight_ < fields_.size() && !graph_.weight_key.empty();
    columns_ = std::max(columns_, fields_.size());
    return true;
  }

  /// Judges' inputs open with the counts of nodes and edges, which would pass for an edge.
  void refuse_size_line() const {
    const Fields words = split(first_);
    const auto others = static_cast<std::int64_t>(graph_.arcs.edges.size()) - 1;
    if (words.size() == 2 && to_integer(words[0]) && to_integer(words[1]) == others &&
        !graph_.arcs.weights.empty()) {
      throw source_.error(first_,
                          "this looks like the counts of nodes and edges: remove the line, "
                          "or give it a weight if it is an edge");
    }
  }

  EdgeList& graph_;
  const Source& source_;
  std::string_view first_;  // line that is neither blank nor a comment
  char separator_ = ' ';
  char decimal_mark_ = '\0';
  bool has_header_ = false;
  bool needs_weights_ = false;
  bool plain_order_ = false;
  std::size_t from_ = 0, to_ = 1, weight_ = 2, columns_ = 3;
  Fields fields_;
  std::deque<std::string> unquoted_;
};

bool take_plain_arc(EdgeList& graph, std::string_view& rest) {
  if (!rest.starts_with("a ")) return false;
  const Numbers line = plain_numbers(rest.substr(2), ' ');
  const auto [from, to, weight] = line.values;
  if (line.count != 3 || std::max(from - 1, to - 1) >= graph.names.size()) return false;
  graph.add(static_cast<Node>(from - 1), static_cast<Node>(to - 1),
            Weight{static_cast<Cost>(weight), 0}, rest);
  rest.remove_prefix(2 + line.length);
  return true;
}

}  // namespace

void read_edge_lines(EdgeList& graph) { EdgeLines(graph).read(); }

void read_dimacs(EdgeList& graph) {
  const Source& source = graph.source;
  std::string_view count;
  for (std::string_view rest = source.text; !rest.empty();) {
    if (take_plain_arc(graph, rest)) continue;
    const std::string_view line = trim(take_line(rest));
    const std::string kind = lower(line.substr(0, 1));
    if (line.empty() || kind == "c" || kind == "#") continue;
    const Fields words = split(line);
    if (kind == "p" && words.size() == 4 && count.empty()) {
      // Nodes that no arc names cost memory but no text, so a small file cannot claim many.
      const auto most = std::min<std::int64_t>(max_nodes, std::ssize(source.text) + (1 << 22));
      graph.names.count_from_one(
          static_cast<std::size_t>(source.integer(words[2], 1, most, "the number of nodes")));
      count = words[3];
      graph.directed = lower(words[1]) != "edge";
      continue;
    }
    if (kind != (graph.directed ? "a" : "e") || words.size() < 3 || words.size() > 4) {
      throw source.error(
          line, fmt::format("expected `{}`, not {}",
                            graph.directed ? "a from to weight" : "e from to", quote(line)));
    }
    const auto node = [&](std::string_view word) {
      const auto nodes = static_cast<std::int64_t>(graph.names.size());
      return static_cast<Node>(source.integer(word, 1, nodes, "a node") - 1);
    };
    const Node from = node(words[1]);
    if (words.size() == 3) {
      graph.add(from, node(words[2]));
    } else {
      graph.add(from, node(words[2]), words[3], words[3]);
    }
  }
  if (to_integer(count) != static_cast<std::int64_t>(graph.arcs.edges.size())) {
    throw source.error(
        count.empty() ? source.text : count,
        fmt::format("the file has {} arcs, not {}", graph.arcs.edges.size(), quote(count)));
  }
}

}  // namespace fewest::graph
