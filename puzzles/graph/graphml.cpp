// Reads GraphML. Boost.Graph's reader is of no use here: it drops the nodes' ids, by which users
// name the start and the goal. Expat also streams, and knows each element's place.
#include <expat.h>

#include <exception>
#include <set>

#include "puzzles/graph/edge_list.hpp"

namespace fewest::graph {
namespace {

class GraphmlReader {
 public:
  explicit GraphmlReader(EdgeList& graph) : graph_(graph), text_(trim(graph.source.text)) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), call<&GraphmlReader::open>, call<&GraphmlReader::close>);
    XML_SetCharacterDataHandler(parser_.get(), call<&GraphmlReader::characters>);
  }

  void read() {
    constexpr std::size_t chunk = 1 << 16;
    for (std::size_t at = 0; at < text_.size(); at += chunk) {
      const std::string_view part = text_.substr(at, chunk);
      const XML_Status status = XML_Parse(parser_.get(), part.data(), static_cast<int>(part.size()),
                                          int{at + chunk >= text_.size()});
      if (fault_) std::rethrow_exception(fault_);
      if (status == XML_STATUS_OK) continue;
      throw graph_.source.error(
          here(), std::string("bad XML: ") + XML_ErrorString(XML_GetErrorCode(parser_.get())));
    }
    graph_.directed = has_one_way_edge_;
  }

 private:
  struct Attributes {
    const char** pairs;
    std::optional<std::string_view> operator[](std::string_view name) const {
      for (const char** at = pairs; *at != nullptr; at += 2) {
        if (name == at[0]) return at[1];
      }
      return std::nullopt;
    }
  };

  /// An exception must not pass through the parser, which is C.
  template <auto Handler, class... Args>
  static void call(void* self, Args... args) {
    auto& reader = *static_cast<GraphmlReader*>(self);
    try {
      if (!reader.fault_) (reader.*Handler)(args...);
    } catch (...) {
      reader.fault_ = std::current_exception();
    }
  }

  std::string_view here() const {
    const XML_Index at = XML_GetCurrentByteIndex(parser_.get());
    return text_.substr(static_cast<std::size_t>(std::clamp<XML_Index>(at, 0, std::ssize(text_))));
  }

  Node node(Attributes attributes, const char* name) {
    const auto id = attributes[name];
    if (!id)
      throw graph_.source.error(here(), std::string("the attribute `") + name + "` is missing");
    return graph_.names.add(*id);
  }

  void open(const char* element, const char** pairs) {
    const std::string_view name = element;
    const Attributes attributes{pairs};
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
      text_target_ = &weight_;
    } else if (name == "key") {
      const auto id = attributes["id"];
      const auto owner = attributes["for"].value_or("all");
      in_weight_key_ = (owner == "edge" || owner == "all") && id &&
                       graph_.is_weight_key(attributes["attr.name"].value_or(*id));
      if (in_weight_key_) weight_ids_.emplace(*id);
    } else if (name == "default" && in_weight_key_) {
      text_target_ = &default_weight_;
    } else if (name == "graph") {
      undirected_by_default_.push_back(attributes["edgedefault"] == "undirected");
    } else if (name == "hyperedge") {
      throw graph_.source.error(here(), "hyperedges are not supported");
    }
  }

  void characters(const char* text, int length) {
    if (text_target_ != nullptr) text_target_->append(text, static_cast<std::size_t>(length));
  }

  void close(const char* element) {
    const std::string_view name = element;
    text_target_ = nullptr;
    if (name == "graph") undirected_by_default_.pop_back();
    if (name != "edge" || !edge_) return;
    const auto [from, to] = *std::exchange(edge_, std::nullopt);
    add(from, to);
    if (both_ways_) add(to, from);
    has_one_way_edge_ |= !both_ways_;
  }

  void add(Node from, Node to) {
    if (trim(weight_).empty()) {
      graph_.add(from, to);
    } else {
      graph_.add(from, to, trim(weight_), place_);
    }
  }

  EdgeList& graph_;
  std::string_view text_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                  XML_ParserFree};
  std::exception_ptr fault_;
  std::vector<bool> undirected_by_default_{false};  // for each graph that is open
  std::set<std::string, std::less<>>
      weight_ids_;  // a writer may declare a key for each type of number
  std::string default_weight_;
  bool in_weight_key_ = false;
  bool has_one_way_edge_ = false;
  std::string* text_target_ = nullptr;

  std::optional<Edge> edge_;  // the one that is open
  std::string weight_;
  std::string_view place_;
  bool both_ways_ = false;
};

}  // namespace

void read_graphml(EdgeList& graph) { GraphmlReader(graph).read(); }

}  // namespace fewest::graph
