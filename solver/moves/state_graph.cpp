#include <fewest/state_graph.hpp>

#include "solver/search/sweep.hpp"
#include "solver/visited/tables/key_index.hpp"

namespace fewest {
namespace {

/// A graph's links turned round, with the states' numbers for keys.
class TurnedLinks final : public Space {
 public:
  explicit TurnedLinks(const StateGraph& graph) : into_(graph.size()) {
    traits_.has_costs = true;
    traits_.dense_size = graph.size();
    for (Id from = 0; from < graph.size(); ++from) {
      for (const auto [to, cost] : graph.links(from)) into_[to].push_back({from, cost});
    }
  }

  void edges(Keys from, Edges& out) const override {
    out.clear();
    for (const Word state : std::span(from.data, from.count)) {
      for (const auto [to, cost] : into_[state]) {
        out.targets.push(to);
        out.costs.push(cost);
      }
      out.ends.push(out.costs.size());
    }
  }
  // A sweep by cost calls neither.
  void expand(Keys /*from*/, KeyList& /*out*/) const override {}
  void find_goals(Keys /*batch*/, KeyList& /*out*/) const override {}

 private:
  std::vector<std::vector<StateGraph::Link>> into_;
};

}  // namespace

StateGraph::Number StateGraph::number_of(const auto& state) {
  key_.clear();
  state.key(key_);
  numbers_->insert(key_.keys(key_.size()), found_);
  return found_[0];
}

StateGraph::StateGraph(const Model& model)
    : numbers_(std::make_unique<KeyIndex>(model.space().traits().words())) {
  for (const PositionPtr& start : model.starts()) {
    if (number_of(*start) == size()) nodes_.push_back({start, start->goal()});
  }
  start_count_ = size();
}

StateGraph::~StateGraph() = default;

Keys StateGraph::keys() const { return numbers_->keys(); }

std::optional<StateGraph::Number> StateGraph::find(const Position& position) {
  key_.clear();
  position.key(key_);
  numbers_->find(key_.keys(key_.size()), found_);
  return found_[0] != no_id ? std::optional(found_[0]) : std::nullopt;
}

void StateGraph::expand(Number state, Visitor<const LegalMove&, Number, bool> visit) {
  const std::size_t first_link = links_.size();
  const PositionPtr position = nodes_[state].position;
  position->for_each_move([&](const LegalMove& move) {
    const Number to = number_of(move);
    const bool is_new = to == size();
    if (is_new) {
      const PositionPtr next = move.next();
      nodes_.push_back({next, next->goal()});
    }
    links_.push_back({to, move.cost});
    visit(move, to, is_new);
  });
  nodes_[state] = {position, nodes_[state].goal, true, first_link, links_.size() - first_link};
}

std::vector<Cost> StateGraph::costs_to(bool (*is_end)(const Node&)) const {
  std::vector<Cost> costs(size(), no_way);
  KeyList ends;
  for (Number state = 0; state < size(); ++state) {
    if (is_end(nodes_[state])) ends.push(state);
  }
  if (ends.empty()) return costs;
  const TurnedLinks turned(*this);
  const Options plain{.threads = 1};
  Context context(plain, turned);
  sweep({turned, ends.keys(1), context}, [&](Keys states, Cost cost) {
    for (const Word state : std::span(states.data, states.count)) costs[state] = cost;
  });
  return costs;
}

}  // namespace fewest
