// A puzzle with a picture: a frog that leaps five cells forward or three back.
#include <fewest/puzzle.hpp>

struct Frog {
  struct State {
    int frog;
  };

  State start() const { return {0}; }
  bool goal(const State& s) const { return s.frog == 6; }

  void successors(const State& s, auto& emit) const {
    if (s.frog + 5 < 8) emit("leap", State{s.frog + 5});
    if (s.frog >= 3) emit("back", State{s.frog - 3});
  }

  fewest::Backdrop backdrop() const { return {1, 8, fewest::Ground::grass}; }  // 1 row, 8 columns

  fewest::Picture picture(const State& s) const {
    return {{.col = s.frog, .shape = fewest::Shape::disc, .colour = fewest::Colour::green}};
  }
};

FEWEST_PUZZLE(Frog, "frog");
