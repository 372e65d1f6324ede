// A small space written out in full: every state, every move, and what each state is.
#pragma once

#include <fewest/search.hpp>

namespace fewest::cli {

struct StateGraph {
  struct Move {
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
    std::vector<Move> moves{};
  };

  /// In the order in which a search takes them from its queue.
  std::vector<State> states;
  std::size_t moves = 0;
  /// If the space is too large, there are no states, and this says how to cut it down.
  std::string refusal;
  /// `explored`, unless one of the user's limits was met.
  Outcome outcome;
};

struct GraphSize {
  std::size_t states;
  std::size_t moves;
};

/// `options` must limit the states to `most.states` or fewer.
StateGraph trace_graph(const Model& model, const Options& options, GraphSize most);

/// `steps` are the start and then each move, as `Model::walk` reports them. Nothing is marked
/// unless they end on a goal.
void mark_solution(const std::vector<Choice>& steps, StateGraph& graph);

}  // namespace fewest::cli
