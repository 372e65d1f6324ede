// The benchmark's puzzles through the library. Usage: fewest-bench-library explore|solve NAME SIZE
#include <fewest/solve.hpp>

#include "tests/bench/puzzles.hpp"

#include <iostream>

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto size = static_cast<unsigned>(std::stoul(words.at(2)));
  const fewest::Options options{.max_depth = bench::depth_limit(words[1], size)};
  std::cout << bench::with_puzzle(words[1], size, [&](const auto& puzzle) -> std::uint64_t {
    return words[0] == "solve" ? fewest::solve(puzzle, options).steps.size()
                               : fewest::explore(puzzle, options).stats.states;
  }) << '\n';
}
