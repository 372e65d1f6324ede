// A small space as it is drawn: every state, every move, and what each state is.
#pragma once

#include <fewest/model.hpp>

namespace fewest::cli {

struct DrawnGraph {
  struct Arrow {
    std::size_t to;
    std::string notation;
    Cost cost;
    bool on_solution = false;
  };
  struct State {
    PositionPtr position;
    Cost depth;
    bool start = false;
    bool goal = false;
    bool at_cut = false;  ///< It has a move to a state beyond the depth limit.
    bool dead_end = true;
    bool on_solution = false;
    std::vector<Arrow> moves{};
  };
  struct Size {
    std::size_t states, moves;
  };

  /// The states within `max_cost` of the start.
  DrawnGraph(const Model& model, Cost max_cost, Size most);
  /// `steps` are the start and then each move, as `Model::walk` reports them. Nothing is marked
  /// unless they end on a goal.
  void mark_solution(const std::vector<Choice>& steps);

  std::string as_dot(const Traits& traits) const;
  std::string as_graphml(const Traits& traits) const;

  /// In the order in which a search takes them from its queue.
  std::vector<State> states;
  std::size_t moves = 0;
  /// If the space is too large, there are no states, and this says how to cut it down.
  std::string refusal;
};

}  // namespace fewest::cli
