// Reach a number by doubling and by adding or taking away one. Change it into your own puzzle,
// then:
//   fewest check FILE.cpp     looks for slips
//   fewest solve FILE.cpp     prints the fewest moves
#include <fewest/puzzle.hpp>

struct MyPuzzle {
  // All that can change. A state with strings, vectors or padding also needs an `encode`.
  struct State {
    int number;
  };

  State start() const { return {1}; }

  bool goal(const State& s) const { return s.number == 2027; }

  // Call emit(move, next state) for each legal move. The move is anything printable.
  void successors(const State& s, auto& emit) const {
    if (s.number <= 5000) emit("double", State{2 * s.number});
    if (s.number < 10000) emit("add one", State{s.number + 1});
    if (s.number > 1) emit("take one", State{s.number - 1});
  }
};

FEWEST_PUZZLE(MyPuzzle, "my-puzzle");
