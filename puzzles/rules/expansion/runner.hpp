// Runs the statements of a move or of `show`, on symbols or on constants.
#pragma once

#include "puzzles/rules/expansion/unroller.hpp"

namespace fewest::rules {

class Runner {
 public:
  Runner(Unroller& unroller, Graph& graph) : unroller_(unroller), graph_(graph) {}

  /// What follows a move's guard: returns its cost, and leaves its changes in the store.
  Number make_move(const Syntax& rule);
  void execute(const Syntax& statement);

  std::string* words = nullptr;        ///< Where `say` goes; without it, nothing is said.
  Sketch* sketch = nullptr;            ///< The same for `draw`.
  std::vector<Loop>* loops = nullptr;  ///< Where a `while` goes if the state is symbols.
  Truth guard = always;                ///< Of the move that is being made.

 private:
  /// An element of the state, and when it is the one meant.
  using Targets = boost::container::small_vector<std::pair<Value, Truth>, 4>;

  /// What a loop may carry: a slot of the store, or after those a local's number or column.
  class Carriers;

  Targets locate(const Syntax& place);
  void assign(const Syntax& place, const Targets& targets, const Value& value);
  void draw(const Syntax& statement);
  bool is_in_guard(Truth truth) const;
  void repeat(const Syntax& statement);
  void add_loop(const Syntax& statement);
  Loop try_loop(const Syntax& statement, const std::vector<std::size_t>& carried,
                std::vector<std::size_t>& missed);

  Unroller& unroller_;
  Graph& graph_;
  std::size_t rounds_ = 0;
  std::size_t carried_ = 0;
};

}  // namespace fewest::rules
