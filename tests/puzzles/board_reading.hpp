// What a board puzzle reads, refuses and verifies.
#pragma once

#include "tests/support.hpp"

namespace fewest::test {

/// Each instance as "title=board", or as its error.
inline Words boards_in(std::string_view puzzle, const std::string& input) {
  Words found;
  for (const Instance& instance : instances_of(find_puzzle(std::string(puzzle)), {}, input)) {
    try {
      found.push_back(instance.title + '=' + instance.make()->starts().at(0)->name());
    } catch (const Error& error) {
      found.emplace_back(error.what());
    }
  }
  return found;
}

inline void check_faults(std::string_view puzzle, const Settings& inputs_and_messages) {
  for (const auto& [input, message] : inputs_and_messages) {
    CAPTURE(input);
    CHECK(boards_in(puzzle, input).at(0).substr(0, message.size()) == message);
  }
}

inline int verdict(Words arguments, const std::string& moves) {
  arguments.insert(arguments.begin(), "verify");
  arguments.insert(arguments.end(), {"--moves", moves});
  return run(arguments).exit;
}

}  // namespace fewest::test
