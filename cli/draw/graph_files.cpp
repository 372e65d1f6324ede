#include "cli/draw/graph_files.hpp"

#include "cli/report.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphml.hpp>
#include <boost/graph/graphviz.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <boost/make_shared.hpp>

#include <sstream>

namespace fewest::cli {
namespace {

using State = StateGraph::State;
using Move = StateGraph::Move;
using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS,
                                    boost::no_property, const Move*>;
using Vertex = Graph::vertex_descriptor;
using Edge = Graph::edge_descriptor;

Graph to_boost(const StateGraph& graph) {
  Graph result(graph.states.size());
  for (Vertex from = 0; from < graph.states.size(); ++from) {
    for (const Move& move : graph.states[from].moves) boost::add_edge(from, move.to, &move, result);
  }
  return result;
}

/// Neither format can hold a control character or a broken UTF-8 sequence.
std::string legible(std::string_view text) {
  return boost::locale::conv::utf_to_utf<char>(printable(text));
}

/// Graphviz reads escapes and HTML entities in a label.
std::string dot_label(std::string_view text) {
  std::string label = "\"";
  for (const char c : legible(text)) {
    if (c == '"' || c == '\\' || c == '\n') label += '\\';
    label += c == '\n' ? 'n' : c;
    if (c == '&') label += "amp;";
  }
  return label + '"';
}

std::string dot_attributes(const State& state, const Traits& traits) {
  std::string text = fmt::format("label={}, depth={}", dot_label(state.position->name()),
                                 cost_text(state.depth, traits));
  if (state.start) text += ", start=true, shape=oval";
  if (state.goal) {
    text += R"(, goal=true, peripheries=2, fillcolor="#bfe8cf")";
  } else if (state.dead_end) {
    text += R"(, dead_end=true, fillcolor="#f9d9dd", fontcolor="#8c2235")";
  } else if (state.start) {
    text += R"(, fillcolor="#cfe0fb")";
  }
  if (state.at_cut) text += R"(, at_cut=true, style="rounded,filled,dashed")";
  if (state.on_solution) text += R"(, solution=true, color="#e2542c", penwidth=2)";
  return text;
}

/// A GraphML attribute of type `Value` that is given as text. Boost's own maps would round numbers
/// to six digits, and write booleans as 0 and 1, which some programs read as false.
template <class Key, class Value>
class Attribute final : public boost::dynamic_property_map {
 public:
  explicit Attribute(std::function<std::string(Key)> text_of) : text_of_(std::move(text_of)) {}

  std::string get_string(const boost::any& key) override {
    return text_of_(boost::any_cast<Key>(key));
  }
  boost::any get(const boost::any& key) override { return get_string(key); }
  void put(const boost::any& /*key*/, const boost::any& /*value*/) override {
    throw boost::dynamic_const_put_error();
  }
  const std::type_info& key() const override { return typeid(Key); }
  const std::type_info& value() const override { return typeid(Value); }

 private:
  std::function<std::string(Key)> text_of_;
};

template <class Key, class Value>
void add(boost::dynamic_properties& properties, const char* name,
         std::function<std::string(Key)> text_of) {
  properties.insert(name, boost::make_shared<Attribute<Key, Value>>(std::move(text_of)));
}

}  // namespace

std::string dot_text(const StateGraph& graph, const Traits& traits) {
  // Beyond this, laying out in layers with labelled edges takes Graphviz minutes.
  const bool in_layers = graph.moves <= 600;
  const Graph linked = to_boost(graph);
  const auto write_state = [&](std::ostream& out, Vertex id) {
    out << " [" << dot_attributes(graph.states[id], traits) << ']';
  };
  const auto write_move = [&](std::ostream& out, Edge edge) {
    const Move& move = *linked[edge];
    const std::string cost = cost_text(move.cost, traits);
    // Graphviz fails to route labelled edges within a layer; an `xlabel` is placed afterwards.
    const bool is_flat =
        graph.states[boost::source(edge, linked)].depth == graph.states[move.to].depth;
    out << (!in_layers ? "[tooltip="
            : is_flat  ? "[xlabel="
                       : "[label=")
        << dot_label(traits.has_costs ? move.notation + " (" + cost + ')' : move.notation);
    if (traits.has_costs) out << ", cost=" << cost;
    if (move.on_solution) {
      out << R"(, solution=true, color="#e2542c", fontcolor="#c43e18", penwidth=2.5, weight=4)";
    }
    out << ']';
  };
  const auto write_defaults = [&](std::ostream& out) {
    out << (in_layers ? "graph [ranksep=0.3, nodesep=0.3];\n"
                      : "graph [layout=sfdp, overlap=scale, outputorder=edgesfirst];\n")
        << R"(node [shape=box, style="rounded,filled", fillcolor="#f4f2ec", color="#8f96a3", )"
        << "fontname=Helvetica, fontsize=11, height=0.35];\n"
        << R"(edge [color="#aab0bb", fontcolor="#676d78", fontname=Helvetica, fontsize=9, )"
        << "arrowsize=0.6];\n";
    for (Vertex id = 0; in_layers && !traits.has_costs && id < graph.states.size();) {
      out << "{rank=same;";
      for (const Cost depth = graph.states[id].depth;
           id < graph.states.size() && graph.states[id].depth == depth; ++id) {
        out << ' ' << id << ';';
      }
      out << "}\n";
    }
  };
  std::ostringstream text;
  boost::write_graphviz(text, linked, write_state, write_move, write_defaults);
  return std::move(text).str();
}

std::string graphml_text(const StateGraph& graph, const Traits& traits) {
  const Graph linked = to_boost(graph);
  boost::dynamic_properties properties;
  add<Vertex, std::string>(properties, "label",
                           [&](Vertex id) { return legible(graph.states[id].position->name()); });
  add<Vertex, double>(properties, "depth",
                      [&](Vertex id) { return cost_text(graph.states[id].depth, traits); });
  const auto add_flag = [&](const char* name, bool State::* flag) {
    add<Vertex, bool>(properties, name,
                      [&graph, flag](Vertex id) { return fmt::to_string(graph.states[id].*flag); });
  };
  add_flag("start", &State::start);
  add_flag("goal", &State::goal);
  add_flag("dead_end", &State::dead_end);
  add_flag("at_cut", &State::at_cut);
  add_flag("solution", &State::on_solution);
  add<Edge, std::string>(properties, "label",
                         [&](Edge edge) { return legible(linked[edge]->notation); });
  add<Edge, double>(properties, "cost",
                    [&](Edge edge) { return cost_text(linked[edge]->cost, traits); });
  add<Edge, bool>(properties, "solution",
                  [&](Edge edge) { return fmt::to_string(linked[edge]->on_solution); });
  std::ostringstream text;
  boost::write_graphml(text, linked, properties, true);
  return std::move(text).str();
}

}  // namespace fewest::cli
