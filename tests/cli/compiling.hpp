// Runs the compiler on a puzzle, as a user would.
#pragma once

#include "tests/support.hpp"

namespace fewest::test {

inline Run compile(const std::string& file, const Words& more) {
  Words command{
      "sh", "-c", "${CXX:-c++} -std=c++20 \"$@\"", "-", "-I", project_file("solver/include"), file};
  command.insert(command.end(), more.begin(), more.end());
  return run_process(command);
}

}  // namespace fewest::test
