#include "cli/draw/graph_files.hpp"

#include "cli/report.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphml.hpp>
#include <boost/graph/graphviz.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <boost/property_map/function_property_map.hpp>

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

template <class Key>
void add_property(boost::dynamic_properties& properties, const char* name, const auto& value_of) {
  properties.property(name, boost::make_function_property_map<Key>(value_of));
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
    out << (in_layers ? "[label=" : "[tooltip=")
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
  const auto in_units = [&](Cost cost) {
    return static_cast<double>(cost) /
           static_cast<double>(traits.has_costs ? traits.cost_scale : 1);
  };
  boost::dynamic_properties properties;
  add_property<Vertex>(properties, "label",
                       [&](Vertex id) { return legible(graph.states[id].position->name()); });
  add_property<Vertex>(properties, "depth",
                       [&](Vertex id) { return in_units(graph.states[id].depth); });
  for (const auto& [name, flag] : {std::pair("start", &State::start),
                                   {"goal", &State::goal},
                                   {"dead_end", &State::dead_end},
                                   {"at_cut", &State::at_cut},
                                   {"solution", &State::on_solution}}) {
    add_property<Vertex>(properties, name,
                         [&graph, member = flag](Vertex id) { return graph.states[id].*member; });
  }
  add_property<Edge>(properties, "label",
                     [&](Edge edge) { return legible(linked[edge]->notation); });
  add_property<Edge>(properties, "cost", [&](Edge edge) { return in_units(linked[edge]->cost); });
  add_property<Edge>(properties, "solution", [&](Edge edge) { return linked[edge]->on_solution; });
  std::ostringstream text;
  boost::write_graphml(text, linked, properties, true);
  return std::move(text).str();
}

}  // namespace fewest::cli
