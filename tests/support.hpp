// What the tests share: Catch2 in either version, the program as a process, and built-in puzzles.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <fewest/definition.hpp>
#include <fewest/search.hpp>

#include <filesystem>

namespace fewest::test {

using Words = std::vector<std::string>;

/// A new folder, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string operator/(const std::string& name) const { return path_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

std::string contents_of(const std::string& path);

/// The path of a file of the project, such as "docs/examples/lock.cpp".
std::string project_file(const std::string& name);
/// The path of the `fewest` under test.
std::string program();

struct Run {
  int exit = 0;  ///< 128 plus the signal, if one ended it.
  std::string out, err;

  bool says(std::string_view text) const { return (out + err).find(text) != std::string::npos; }
  /// A field of the result on that line of JSON output, by a path such as "/stats/states". A string
  /// is given as it is, anything else as JSON; a field that is absent is "absent".
  std::string field(const std::string& path, std::size_t line = 0) const;
};

/// Runs any program, found by `PATH`, with `input` as its standard input.
Run run_process(const Words& command, std::string_view input = "");
/// Runs `fewest`.
Run run(Words arguments, std::string_view input = "");

Definition built_in(std::string_view name);
Instances instances_of(const Definition& puzzle, Settings settings = {},
                       const std::string& input = "");
/// The first instance of a built-in puzzle.
ModelPtr model_of(std::string_view name, Settings settings = {}, const std::string& input = "");

/// The cost of the best solution, once it has been replayed; -1 if there is provably none.
Cost optimum(const Model& model, const Options& options = {});
/// The layer sizes, by the plainest search there is: a queue of real states and a `std::set`.
std::vector<std::uint64_t> plain_layers(const Model& model);

}  // namespace fewest::test
