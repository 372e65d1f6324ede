// Small random spaces, written out in full and analysed by plain methods.
#pragma once

#include <fewest/insight.hpp>
#include <fewest/puzzle.hpp>

#include "tests/support.hpp"

#include <map>
#include <random>
#include <set>

namespace fewest::test {

/// A random graph with parallel moves, loops and several starts and goals. Each node comes in
/// `copies` states that share their successors.
struct Net {
  using State = std::uint64_t;
  using Cost = int;
  struct Arc {
    State from, to;
    int cost;
  };

  bool reversible;
  bool has_costs;
  State copies;
  State spacing;  ///< Between keys, which decides how the analysis numbers them.
  std::vector<Arc> arcs{};
  std::vector<State> starts{};
  std::set<State> goals{};
  std::vector<int> bounds{};

  State state(State node, State copy) const { return (node * copies + copy) * spacing; }
  State node(State state) const { return state / spacing / copies; }

  void start_states(auto& emit) const {
    for (const State start : starts) emit(state(start, 0));
  }
  void goal_states(auto& emit) const {
    for (const State goal : goals) emit(state(goal, copies - 1));
  }
  bool goal(State s) const { return goals.contains(node(s)) && s == state(node(s), copies - 1); }
  void successors(State s, auto& emit) const { follow(s, &Arc::from, &Arc::to, emit); }
  void predecessors(State s, auto& emit) const { follow(s, &Arc::to, &Arc::from, emit); }
  int lower_bound(State s) const { return bounds[node(s)]; }

  void follow(State s, State Arc::* here, State Arc::* there, auto& emit) const {
    for (std::size_t i = 0; i < arcs.size() * copies; ++i) {
      const Arc& arc = arcs[i / copies];
      if (arc.*here == node(s)) emit(i, state(arc.*there, i % copies), arc.cost);
    }
  }
};

struct GroupedNet : Net {
  Word successor_group(State s) const { return node(s); }
};

inline ModelPtr random_net(unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](std::uint64_t limit) { return random() % limit; };
  const bool grouped = below(3) == 0;
  Net net{below(3) == 0, below(2) == 0, grouped ? 2U : 1U, below(2) == 0 ? 1 : Word{1} << 40};
  const std::uint64_t nodes = 2 + below(11);
  for (std::uint64_t arcs = below(net.reversible ? 2 * nodes : 3 * nodes); arcs > 0; --arcs) {
    const int cost = !net.has_costs ? 1 : below(8) == 0 ? 0 : static_cast<int>(1 + below(3));
    const Net::Arc arc{below(nodes), below(nodes), cost};
    net.arcs.push_back(arc);
    if (net.reversible) net.arcs.push_back({arc.to, arc.from, cost});
  }
  net.starts.resize(1 + below(4) / 2);
  for (Net::State& start : net.starts) start = below(nodes);
  net.goals = {below(nodes), below(2) * (nodes - 1)};
  // Any share of the true distance is a lower bound, and seldom a consistent one.
  net.bounds.assign(nodes, 99);
  for (const Net::State goal : net.goals) net.bounds[goal] = 0;
  for (std::uint64_t round = 0; round < nodes; ++round) {
    for (const auto& [from, to, cost] : net.arcs) {
      net.bounds[from] = std::min(net.bounds[from], net.bounds[to] + cost);
    }
  }
  for (int& bound : net.bounds) bound = static_cast<int>(below(static_cast<Word>(bound) + 1));
  return grouped ? adapt(GroupedNet{net}) : adapt(net);
}

/// Every state by its name, with its distances by Bellman and Ford's method.
class Whole {
 public:
  struct State {
    PositionPtr position;
    std::vector<Choice> moves{};
    Cost depth = no_way;
    std::pair<Cost, std::uint64_t> to_goal{no_way, 0};  ///< The cost, then the moves.
    bool can_leave = false;
  };
  std::map<std::string, State> states;
  std::set<std::string> starts;

  explicit Whole(const Model& model, Cost max_depth = no_way) {
    for (const PositionPtr& start : model.starts()) {
      starts.insert(start->name());
      reach(start, 0);
    }
    std::erase_if(states, [&](const auto& entry) { return entry.second.depth > max_depth; });
    for (bool changed = true; std::exchange(changed, false);) {
      for (auto& [name, state] : states) changed |= relax(state);
    }
  }

  Cost optimum() const {
    Cost best = no_way;
    for (const std::string& start : starts) best = std::min(best, states.at(start).to_goal.first);
    return best;
  }

  /// Each as its start and its moves; nothing if one of them could go round a loop.
  std::optional<std::multiset<std::string>> solutions() const {
    std::multiset<std::string> found;
    for (const std::string& start : starts) {
      if (!list(start, optimum(), start, 0, found)) return std::nullopt;
    }
    return found;
  }

 private:
  void reach(const PositionPtr& position, Cost depth) {
    State& state = states.try_emplace(position->name(), State{position}).first->second;
    if (state.depth == no_way) state.moves = choices_at(*position);
    if (depth >= state.depth) return;
    state.depth = depth;
    for (const Choice& move : state.moves) reach(move.next, depth + move.cost);
  }

  bool relax(State& state) const {
    const auto before = std::pair(state.to_goal, state.can_leave);
    if (state.position->goal()) state.to_goal = {0, 0};
    for (const Choice& move : state.moves) {
      const auto next = states.find(move.next->name());
      state.can_leave |= next == states.end() || next->second.can_leave;
      if (next == states.end()) continue;
      const auto [cost, moves] = next->second.to_goal;
      state.to_goal = std::min(state.to_goal, {cost + move.cost, moves + 1});
    }
    return before != std::pair(state.to_goal, state.can_leave);
  }

  bool list(const std::string& name, Cost left, const std::string& so_far, std::size_t length,
            std::multiset<std::string>& found) const {
    const State& state = states.at(name);
    if (state.to_goal.first != left || left == no_way) return true;
    if (state.position->goal()) {
      found.insert(so_far);
      return true;
    }
    return length < states.size() &&
           std::ranges::all_of(
               state.moves,
               [&](const Choice& move) {
                 return list(move.next->name(), left - move.cost, so_far + ' ' + move.notation,
                             length + 1, found);
               });
  }
};

inline void check_analysis(const Model& model, std::optional<double> max_depth = {}) {
  const Whole whole(model, max_depth ? static_cast<Cost>(*max_depth) : no_way);
  Analysis expected;
  std::map<Cost, std::uint64_t> to_goal;
  for (const auto& [name, state] : whole.states) {
    if (state.position->goal()) ++expected.goals;
    ++(state.to_goal.first != no_way ? to_goal[state.to_goal.first]
       : state.can_leave             ? expected.undecided
                                     : expected.dead_ends);
  }
  const Analysis found = analyse(model, {.max_depth = max_depth, .self_check = false});
  REQUIRE(found.analysed);
  REQUIRE(found.goals == expected.goals);
  REQUIRE(found.dead_ends == expected.dead_ends);
  REQUIRE(found.undecided == expected.undecided);
  REQUIRE(found.to_goal == decltype(found.to_goal)(to_goal.begin(), to_goal.end()));
  REQUIRE(found.hardest.empty() == to_goal.empty());
  if (to_goal.empty()) return;
  REQUIRE(whole.states.at(model.rules().position(found.hardest.data())->name()).to_goal ==
          std::pair(to_goal.rbegin()->first, found.hardest_length));
}

inline std::string open_maze(std::size_t side) {
  std::string rows;
  for (std::size_t row = 0; row < side; ++row) rows += std::string(side, '1') + '\n';
  return rows;
}

}  // namespace fewest::test
