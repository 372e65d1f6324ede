// Reads a map from each node to its neighbours, as JSON or Python writes it:
//   {0: [5, 6]}    {"a": {"b": 2.5}}    {'a': [('b', 2)]}    {'a': {'b': {'weight': 2}}}
#include <boost/json/parse.hpp>

#include "puzzles/graph/edge_list.hpp"

namespace fewest::graph {
namespace {

class MapReader {
 public:
  MapReader(EdgeList& graph, std::string_view text) : graph_(graph), rest_(text) {}

  void read() {
    for_each_item([&] {
      const Node from = graph_.names.add(scalar());
      expect(':');
      if (rest_.starts_with("set()") || rest_.starts_with("null") || rest_.starts_with("None")) {
        advance(rest_[0] == 's' ? 5 : 4);
      } else {
        for_each_item([&] { read_edge(from); });
      }
    });
    take(';');
    if (!rest_.empty()) throw unexpected("the end of the file");
  }

 private:
  void read_edge(Node from) {
    const char close = closer();
    const bool is_pair = close == ']' || close == ')';
    if (is_pair) advance(1);
    const Node to = graph_.names.add(scalar());
    if (is_pair) {
      expect(',');
      read_weight(from, to);
      expect(close);
    } else if (take(':')) {
      read_weight(from, to);
    } else {
      graph_.add(from, to);
    }
  }

  void read_weight(Node from, Node to) {
    const std::size_t before = graph_.arcs.edges.size();
    const auto add = [&] {
      const std::string_view where = rest_;
      graph_.add(from, to, scalar(), where);
    };
    if (closer() != '}') {
      add();
      return;
    }
    for_each_item([&] {
      const bool is_weight = graph_.is_weight_key(scalar());
      expect(':');
      is_weight ? add() : void(scalar());
    });
    if (graph_.arcs.edges.size() == before) graph_.add(from, to);
  }

  /// The bracket that would close the one that comes next, if one does.
  char closer() const {
    const char c = rest_.empty() ? ' ' : rest_[0];
    return c == '{' ? '}' : c == '[' ? ']' : c == '(' ? ')' : '\0';
  }

  void for_each_item(const auto& read_item) {
    const char close = closer();
    if (close == '\0') throw unexpected("a list of neighbours");
    advance(1);
    while (!take(close)) {
      read_item();
      if (!take(',') && !rest_.starts_with(close))
        throw unexpected(std::string("',' or '") + close + '\'');
    }
  }

  /// A string without its quotes, or a bare word. It is valid until the next call.
  std::string_view scalar() {
    if (rest_.starts_with('"') || rest_.starts_with('\'')) return string();
    const auto ends = [](char c) {
      return static_cast<unsigned char>(c) <= ' ' || c == ',' || c == ':' || c == '[' || c == ']' ||
             c == '{' || c == '}' || c == '(' || c == ')';
    };
    const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, ends));
    if (word.empty()) throw unexpected("a name or a number");
    advance(word.size());
    return word;
  }

  std::string_view string() {
    const std::string_view start = rest_;
    std::size_t end = 1;
    while (end < start.size() && start[end] != start[0] && start[end] != '\n') {
      end += start[end] == '\\' ? 2 : 1;
    }
    if (end >= start.size() || start[end] == '\n') {
      throw graph_.source.error(start, "this quote is not closed");
    }
    advance(end + 1);
    const std::string_view text = start.substr(1, end - 1);
    return text.find('\\') == std::string_view::npos ? text : unescaped(text);
  }

  std::string_view unescaped(std::string_view text) {
    std::string json = "\"";
    for (std::size_t at = 0; at < text.size(); ++at) {
      const bool escaped = text[at] == '\\';
      const char c = text[at += escaped ? 1 : 0];
      if (c == '"' || (escaped && c != '\'')) json += '\\';
      json += c;
    }
    boost::system::error_code fault;
    const boost::json::value value = boost::json::parse(json + '"', fault);
    if (fault) throw graph_.source.error(text, "a bad escape in " + quote(text));
    return buffer_ = std::string_view(value.as_string());
  }

  /// Moves on, past blanks and comments as well.
  void advance(std::size_t bytes) {
    rest_.remove_prefix(bytes);
    while (!rest_.empty() && (static_cast<unsigned char>(rest_[0]) <= ' ' || rest_[0] == '#')) {
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find('\n'), rest_.size()) : 1);
    }
  }

  bool take(char c) {
    const bool there = rest_.starts_with(c);
    if (there) advance(1);
    return there;
  }

  void expect(char c) {
    if (!take(c)) throw unexpected(quote({&c, 1}));
  }

  InputError unexpected(const std::string& wanted) const {
    const std::string_view line = trim_end(rest_.substr(0, rest_.find('\n')));
    return graph_.source.error(rest_, "expected " + wanted + ", not " +
                                          (line.empty() ? "the end of the file" : quote(line)));
  }

  EdgeList& graph_;
  std::string_view rest_;
  std::string buffer_;
};

}  // namespace

void read_adjacency_map(EdgeList& graph, std::string_view text) { MapReader(graph, text).read(); }

}  // namespace fewest::graph
