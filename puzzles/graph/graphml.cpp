// Reads GraphML. Boost.Graph's reader is of no use here: it drops the nodes' ids, by which users
// name the start and the goal.
#include <set>

#include "puzzles/graph/edge_list.hpp"
#include "puzzles/input/xml.hpp"

namespace fewest::graph {
namespace {

class GraphmlReader final : public XmlReader {
 public:
  explicit GraphmlReader(EdgeList& graph) : XmlReader(graph.source), graph_(graph) {
    graph_.directed = false;
  }

 private:
  Node node(Attributes attributes, const char* name) {
    const auto id = attributes[name];
    if (!id)
      throw graph_.source.error(here(), std::string("the attribute `") + name + "` is missing");
    return graph_.names.add(*id);
  }

  void open(std::string_view name, Attributes attributes) override {
    if (name == "edge") {
      edge_ = {node(attributes, "source"), node(attributes, "target")};
      weight_ = default_weight_;
      place_ = here();
      const auto directed = attributes["directed"];
      both_ways_ =
          directed ? directed == "false" || directed == "0" : undirected_by_default_.back();
    } else if (name == "node") {
      node(attributes, "id");
    } else if (name == "data" && edge_ && weight_ids_.contains(attributes["key"].value_or(""))) {
      weight_.clear();
      collect_text(weight_);
    } else if (name == "key") {
      const auto id = attributes["id"];
      const auto owner = attributes["for"].value_or("all");
      in_weight_key_ = (owner == "edge" || owner == "all") && id &&
                       graph_.is_weight_key(attributes["attr.name"].value_or(*id));
      if (in_weight_key_) weight_ids_.emplace(*id);
    } else if (name == "default" && in_weight_key_) {
      collect_text(default_weight_);
    } else if (name == "graph") {
      undirected_by_default_.push_back(attributes["edgedefault"] == "undirected");
    } else if (name == "hyperedge") {
      throw graph_.source.error(here(), "hyperedges are not supported");
    }
  }

  void close(std::string_view name) override {
    if (name == "graph") undirected_by_default_.pop_back();
    if (name != "edge" || !edge_) return;
    const auto [from, to] = *std::exchange(edge_, std::nullopt);
    add(from, to);
    if (both_ways_) add(to, from);
    graph_.directed |= !both_ways_;
  }

  void add(Node from, Node to) {
    if (trim(weight_).empty()) {
      graph_.add(from, to);
    } else {
      graph_.add(from, to, trim(weight_), place_);
    }
  }

  EdgeList& graph_;
  std::vector<bool> undirected_by_default_{false};  // for each graph that is open
  std::set<std::string, std::less<>> weight_ids_;   // there may be one for each type of number
  std::string default_weight_;
  bool in_weight_key_ = false;

  std::optional<Edge> edge_;  // the one that is open
  std::string weight_;
  std::string_view place_;
  bool both_ways_ = false;
};

}  // namespace

void read_graphml(EdgeList& graph) { GraphmlReader(graph).read(); }

}  // namespace fewest::graph
