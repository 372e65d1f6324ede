#include <fewest/load.hpp>
#include <fewest/moves.hpp>

#include <iostream>

int main() {
  const fewest::ModelPtr hanoi = fewest::load("hanoi", "", {{"discs", "2"}});
  const fewest::Solution solution = fewest::find_path(*hanoi);
  std::cout << fewest::line_of(hanoi->replay(solution.path)) << '\n';

  fewest::Search search(*fewest::load("tiles", "8 6 7\n2 5 4\n3 0 1"));
  while (search.advance_for(std::chrono::milliseconds(2))) {
    // Draw a frame. No solution is shorter than search.solution().lower_bound.
  }
  std::cout << search.solution().path.cost << " moves\n";
}
