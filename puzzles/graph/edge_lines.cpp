// Reads a table with an edge in each row.
#include <fewest/input/signature.hpp>

#include "puzzles/graph/plain_lines.hpp"
#include "puzzles/graph/table_head.hpp"

#include <fmt/format.h>

namespace fewest::graph {
namespace {

std::optional<Way> way_of_arrow(std::string_view arrow) {
  if (arrow == "->" || arrow == "-->" || arrow == "=>" || arrow == "→") return Way::forward;
  if (arrow == "--" || arrow == "<->" || arrow == "<-->" || arrow == "↔") return Way::both;
  return arrow == "<-" ? std::optional(Way::back) : std::nullopt;
}

class EdgeLines {
 public:
  EdgeLines(EdgeList& graph, Counts counts, bool may_guess)
      : graph_(graph),
        is_form_given_(graph.request->given("as")),
        table_(graph.source),
        head_(table_, graph, counts, may_guess) {}

  void read() {
    graph_.form = head_.counts.empty() ? "an edge list" : "counts and an edge list";
    if (!is_form_given_ && head_.columns.empty()) refuse_small_matrix();
    const bool is_plain =
        head_.from == 0 && head_.to == 1 && (head_.weight == 2 || head_.columns.size() == 2);
    for (bool more = !table_.fields().empty(); more; more = table_.next()) {
      read_row();
      while (is_plain && (take_plain_numbers() || take_plain_words())) {
        checkpoint();
      }
    }
  }

  bool took_edge_for_title() const {
    return std::ranges::any_of(head_.guessed, [&](const std::string& word) {
      return graph_.names.has(word) || word == graph_.request->text("from") ||
             word == graph_.request->text("to");
    });
  }
  bool took_edge_for_counts() const { return head_.counts_could_be_edge && !has_room(); }

  void finish() {
    if (head_.counts_could_be_edge) {
      throw graph_.source.error(head_.counts_line,
                                "this line could be the counts of nodes and edges, or an edge: "
                                "give --as counted-edges or --as edges");
    }
    // Among numbers, a short row may be counts, a question or a node with one neighbour.
    if (!is_form_given_ && graph_.has_weights() && !short_row_.empty() &&
        graph_.names.largest_number()) {
      throw graph_.source.error(
          short_row_, fmt::format("this row has no weight, but others have: remove it if it is no "
                                  "edge, or else give --as edges to let it weigh 1; {}",
                                  other_forms));
    }
    if (!head_.counts.empty()) apply_counts();
  }

 private:
  /// Whether the first count is enough for the nodes.
  bool has_room() const {
    return std::cmp_less_equal(
        std::max(graph_.names.largest_number().value_or(0), graph_.names.added()), head_.counts[0]);
  }

  /// One count alone may be that of the nodes or of the edges.
  void apply_counts() {
    const std::span<const std::int64_t> counts = head_.counts;
    const bool counts_edges = std::ranges::count(counts.subspan(counts.size() > 1 ? 1 : 0),
                                                 static_cast<std::int64_t>(graph_.size())) > 0;
    if (counts.size() > 1 ? !counts_edges || !has_room() : !counts_edges && !has_room()) {
      throw graph_.source.error(
          head_.counts_line,
          fmt::format("these are not the counts of the nodes and of the {} edges below; {}",
                      graph_.size(), input::rule_file_advice));
    }
    if (!graph_.names.largest_number() || (counts.size() == 1 && counts_edges)) return;
    const bool has_zero = graph_.names.has("0") || graph_.request->text("from") == "0" ||
                          graph_.request->text("to") == "0";
    const auto most = static_cast<std::int64_t>(graph_.names.number_limit()) - 1;
    graph_.add_nodes(has_zero ? 0 : 1, std::min(counts[0], most));
  }

  /// Three rows of three numbers are three edges, unless zeros run down the diagonal.
  void refuse_small_matrix() const {
    input::Table ahead = table_;
    for (std::size_t row = 0; row < 3; ++row) {
      const input::Fields& fields = ahead.fields();
      if (fields.size() != 3 || fields[row] != "0" || !std::ranges::all_of(fields, is_number))
        return;
      if (ahead.next() != (row < 2)) return;
    }
    throw table_.error("this could be three edges or a matrix: give --as edges or --as matrix");
  }

  /// Takes a run of lines with whole numbers for weights, or else one with any other weight.
  bool take_plain_words() {
    constexpr std::size_t run = 64;
    std::array<std::string_view, 2 * run> names;
    std::array<Word, run> weights{};
    std::size_t lines = 0;
    for (; lines < run; ++lines) {
      const auto [words, count, length] = plain_words(table_.rest, table_.separator());
      if (count != fields_.size() || (count == 3 && !is_digit(words[2][0]))) break;
      if (count == 3 && read_digits(words[2].data(), weights[lines]) != words[2].size()) {
        if (lines > 0) break;
        graph_.weigh(words[2], words[2]);
        const Node from = graph_.names.add(words[0]);
        graph_.add(from, graph_.names.add(words[1]));
        table_.rest.remove_prefix(length);
        return true;
      }
      std::copy_n(words.begin(), 2, &names[2 * lines]);
      table_.rest.remove_prefix(length);
    }
    std::array<Node, 2 * run> nodes{};
    graph_.names.add_all(std::span(names).first(2 * lines), nodes.data());
    for (std::size_t i = 0; i < lines; ++i) add_plain(nodes[2 * i], nodes[2 * i + 1], weights[i]);
    return lines > 0;
  }

  void add_plain(Node from, Node to, Word weight) {
    fields_.size() == 2 ? graph_.add(from, to) : graph_.add(from, to, static_cast<Cost>(weight));
  }

  bool take_plain_numbers() {
    const PlainNumbers line = plain_numbers(table_.rest, table_.separator());
    const auto [from, to, weight] = line.values;
    Names& names = graph_.names;
    if (line.count != fields_.size() || std::max(from, to) >= names.number_limit()) return false;
    add_plain(names.add_number(from), names.add_number(to), weight);
    table_.rest.remove_prefix(line.length);
    return true;
  }

  void read_row() {
    fields_ = table_.fields();
    if (!table_.skipped().empty()) refuse_trivial_graph_format();
    const bool has_header = !head_.columns.empty();
    if (!has_header && table_.separator() == '\t') part_names_before_tab();
    Way way = has_header ? Way::forward : take_arrow();
    const bool is_too_wide = fields_.size() > std::max<std::size_t>(head_.columns.size(), 3) &&
                             (has_header || !is_form_given_ || graph_.takes_weights());
    if (is_too_wide || fields_.size() <= std::max(head_.from, head_.to) ||
        fields_[head_.from].empty() || fields_[head_.to].empty()) {
      throw table_.error(fmt::format("expected `from to` or `from to weight`, not {}; {}",
                                     quote(table_.line()), other_forms));
    }
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      if (i != head_.from && i != head_.to && !fields_[i].empty()) read_field(i, way);
    }
    if (graph_.takes_weights() && head_.weight != absent) require_weight();
    const Node from = graph_.names.add(fields_[head_.from]);
    graph_.add(from, graph_.names.add(fields_[head_.to]), way);
  }

  /// Its nodes stand above a lone `#`, and would pass for edges.
  void refuse_trivial_graph_format() {
    const std::string_view comments = trim(table_.skipped());
    if (comments.empty() || std::exchange(has_had_comment_, true)) return;
    if (comments == "#" && graph_.size() > 0 && !is_form_given_) {
      throw graph_.source.error(comments,
                                "a lone # marks the format TGF: remove the nodes above it, or give "
                                "--as edges if it is a comment");
    }
  }

  /// In `a b<tab>3` and `1<tab>2 3`, blanks and tabs both separate.
  void part_names_before_tab() {
    if (fields_.size() != 2 || table_.line().find(' ') == absent) return;
    const input::Fields words = split(table_.line());
    if (words.size() == 3 && is_number(words[2]) && (is_number(words[1]) || words[2] == fields_[1]))
      fields_ = words;
  }

  /// Takes the arrow out of `a -> b` or `a->b`.
  Way take_arrow() {
    const std::string_view text = fields_[0];
    if (fields_.size() == 1 ||
        (fields_.size() == 2 && text.find("->") != absent && is_amount(fields_[1]))) {
      const std::size_t first = std::min(text.find_first_of("<-", 1), text.size());
      const std::size_t end = std::min(text.find_first_not_of("<->", first), text.size());
      fields_[0] = trim(text.substr(0, first));
      fields_.insert(fields_.begin() + 1,
                     {text.substr(first, end - first), trim(text.substr(end))});
    }
    if (fields_.size() < 3 || fields_[1].empty() || is_digit(fields_[1].back()))
      return Way::forward;
    if (fields_[1] == "-" && !graph_.request->given("undirected") &&
        !graph_.request->given("directed")) {
      throw table_.error(
          "a dash does not say which way an edge goes: give --undirected or --directed");
    }
    const std::optional<Way> way = fields_[1] == "-" ? Way::forward : way_of_arrow(fields_[1]);
    if (way) fields_.erase(fields_.begin() + 1);
    return way.value_or(Way::forward);
  }

  void read_field(std::size_t column, Way& way) {
    const std::string_view field = fields_[column];
    if (field.ends_with("irected") || field.ends_with("IRECTED")) {
      way = says_directed(field).value_or(true) ? Way::forward : Way::both;
    } else if (field.starts_with('{') && field.end() == trim_end(table_.line()).end()) {
      input::Literal attributes(graph_.source, field);  // as networkx writes them
      take_weight(graph_, attributes);
    } else if (column == head_.weight) {
      graph_.weigh(field, table_.line());
    } else if (column < head_.columns.size()) {
      graph_.describe(head_.columns[column], field, table_.line());
    }
  }

  /// A row without a weight weighs 1, but an empty cell among weights is a gap in the data.
  void require_weight() {
    const bool is_named = head_.weight < head_.columns.size();
    if (head_.weight >= fields_.size() || fields_[head_.weight].empty()) {
      if (short_row_.empty()) short_row_ = table_.line();
      if (empty_cell_.empty() && (is_named || table_.width() > 2)) empty_cell_ = table_.line();
    }
    if (!empty_cell_.empty() && (is_named || graph_.has_weights())) {
      throw graph_.source.error(empty_cell_,
                                "this edge's weight is empty: fill it in, or give --unweighted");
    }
  }

  EdgeList& graph_;
  bool is_form_given_;
  input::Table table_;
  TableHead head_;
  input::Fields fields_;
  std::string_view short_row_, empty_cell_;  // the first of each
  bool has_had_comment_ = false;
};

}  // namespace

void read_edge_lines(EdgeList& graph, Counts counts, bool may_guess) {
  const std::string weight_name = graph.weight_name();
  EdgeLines reader(graph, counts, may_guess);
  reader.read();
  const bool is_title_wrong = reader.took_edge_for_title();
  if (!is_title_wrong && !reader.took_edge_for_counts()) {
    reader.finish();
    return;
  }
  graph = EdgeList(graph.source, *graph.request, weight_name);
  read_edge_lines(graph, is_title_wrong ? counts : Counts::none, may_guess && !is_title_wrong);
}

}  // namespace fewest::graph
