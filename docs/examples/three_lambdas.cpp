// A word ladder, with no struct: a start and three functions.
#include <fewest/solve.hpp>

#include <iostream>
#include <set>

int main() {
  const std::set<std::string> words{"cord", "card", "ward", "warm", "word", "worm", "wart"};
  const auto result = fewest::solve(
      std::string("cold"), [](const std::string& word) { return word; },
      [&](const std::string& word, auto& emit) {
        for (std::size_t i = 0; i < word.size(); ++i) {
          for (std::string next = word; const char letter : std::string_view("acdlmortw")) {
            next[i] = letter;
            if (words.contains(next)) emit(next, next);
          }
        }
      },
      [](const std::string& word) { return word == "warm"; });
  for (const auto& step : result.steps) std::cout << step.move << ' ';
  std::cout << '\n';
}
