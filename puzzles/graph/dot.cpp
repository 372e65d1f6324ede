// Reads DOT through Boost.Graph.
#include <boost/graph/graphviz.hpp>

#include "puzzles/graph/edge_list.hpp"

namespace fewest::graph {
namespace {

constexpr int max_nesting = 100;

bool is_wide(char c) { return static_cast<unsigned char>(c) >= 0x80; }
bool is_in_word(char c) { return is_wide(c) || c == '_' || std::isalnum(c) != 0; }

/// The length of the comment, string or word with which `text` begins; 1 for anything else.
std::size_t token_length(std::string_view text) {
  std::size_t end = 1;
  if (text.starts_with("/*")) {
    end = std::min(text.find("*/", 2), text.size()) + 2;
  } else if (text.starts_with("//") || text.starts_with('#')) {
    end = text.find('\n');
  } else if (text.starts_with('"')) {
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    ++end;
  } else if (text.starts_with('<')) {
    for (int depth = 1; end < text.size() && depth > 0; ++end) {
      depth += int{text[end] == '<'} - int{text[end] == '>'};
    }
  } else if (is_in_word(text[0])) {
    while (end < text.size() && is_in_word(text[end])) ++end;
  }
  return std::min(end, text.size());
}

/// The same lines in a form that Boost's parser takes. It knows only ASCII letters outside quotes,
/// needs the word `subgraph` before a brace, and recurses into subgraphs without a limit.
std::string for_boost(const Source& source) {
  std::string text;
  int depth = 0;
  int since_subgraph = 2;  // tokens after that word, of which one may be a name
  for (std::string_view rest = source.text; !rest.empty();) {
    const std::string_view token = rest.substr(0, token_length(rest));
    rest.remove_prefix(token.size());
    const bool is_comment = token[0] == '#' || (token[0] == '/' && token.size() > 1);
    // A strict graph would keep the first of parallel edges instead of the cheapest.
    if (is_comment || trim(token).empty() || (depth == 0 && lower(token) == "strict")) {
      text.append(" ").append(static_cast<std::size_t>(std::ranges::count(token, '\n')), '\n');
      continue;
    }
    if (token == "{" && depth > 0 && since_subgraph > 1) text += " subgraph ";
    since_subgraph = lower(token) == "subgraph" ? 0 : since_subgraph + (token == "{" ? 2 : 1);
    since_subgraph = std::min(since_subgraph, 2);
    depth += int{token == "{"} - int{token == "}"};
    if (depth > max_nesting) {
      throw source.error(token, "subgraphs nest at most " + std::to_string(max_nesting) + " deep");
    }
    if (is_in_word(token[0]) && std::ranges::any_of(token, is_wide)) {
      text.append("\"").append(token).append("\"");
    } else if (token[0] == '<') {
      // As a plain string, its markup can hide no braces from the count above.
      text += '"';
      std::ranges::remove_copy_if(token.substr(1, token.size() - 2), std::back_inserter(text),
                                  [](char c) { return c == '"' || c == '\\'; });
      text += '"';
    } else {
      text += token;
    }
  }
  return text;
}

/// What Boost's parser reports to. It announces an edge before that edge's attributes.
class Collector final : public boost::detail::graph::mutate_graph {
  using Handle = boost::detail::graph::edge_t;

 public:
  explicit Collector(EdgeList& graph) : graph_(graph) {}

  bool is_directed() const override { return graph_.directed; }
  void do_add_vertex(const std::string& node) override { graph_.names.add(node); }
  void do_add_edge(const Handle& /*edge*/, const std::string& from,
                   const std::string& to) override {
    finish_building_graph();
    pending_ = {graph_.names.add(from), graph_.names.add(to)};
  }
  void set_edge_property(const std::string& key, const Handle& /*edge*/,
                         const std::string& value) override {
    if (!pending_ || !graph_.is_weight_key(key)) return;
    const std::string_view text = graph_.source.text;
    const auto [from, to] = *std::exchange(pending_, std::nullopt);
    // The parser keeps no places, so a value that may be refused is looked for.
    const bool is_suspect = !is_number(value) || value[0] == '-';
    const std::size_t at = is_suspect ? text.find(value, std::min(text.find(key), text.size())) : 0;
    graph_.add(from, to, value, text.substr(at == none ? 0 : at));
  }
  void set_node_property(const std::string& /*key*/, const std::string& /*node*/,
                         const std::string& /*value*/) override {}
  void set_graph_property(const std::string& /*key*/, const std::string& /*value*/) override {}
  void finish_building_graph() override {
    if (pending_) graph_.add(pending_->first, pending_->second);
    pending_.reset();
  }

 private:
  EdgeList& graph_;
  std::optional<Edge> pending_;
};

/// Returns the parser's complaint, or nothing.
std::string parse(const std::string& text, EdgeList& graph) {
  try {
    Collector collector(graph);
    boost::detail::graph::read_graphviz_new(text, &collector);
    collector.finish_building_graph();
    return {};
  } catch (const boost::graph_exception& fault) {
    return fault.what();
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& fault) {
    return fault.what();
  }
}

/// The parser names no line, but the shortest start of the text with the same fault ends on it.
std::size_t line_of_fault(const std::string& text, const std::string& fault, EdgeList& graph) {
  constexpr std::size_t longest_searched = 1 << 18;
  const auto has_fault = [&](std::size_t bytes) {
    return parse(text.substr(0, text.find('\n', bytes)), graph) == fault;
  };
  std::size_t low = 0;
  std::size_t high = std::min(text.size(), longest_searched);
  if (fault.find("<eof>") != none)
    return graph.source.line_of(
        trim_end(graph.source.text).substr(trim_end(graph.source.text).size()));
  if (!has_fault(high)) return 1;
  while (low < high) {
    const std::size_t middle = (low + high) / 2;
    has_fault(middle) ? high = middle : low = middle + 1;
  }
  return 1 +
         static_cast<std::size_t>(std::ranges::count(std::string_view(text).substr(0, low), '\n'));
}

}  // namespace

void read_dot(EdgeList& graph, bool directed) {
  graph.directed = directed;
  const std::string text = for_boost(graph.source);
  const std::string fault = parse(text, graph);
  if (fault.empty()) return;
  throw InputError(graph.source.name, line_of_fault(text, fault, graph),
                   "bad DOT: " + fault.substr(0, std::min<std::size_t>(fault.find('\n'), 200)));
}

}  // namespace fewest::graph
