// What the tests share: Catch2 in either version, and built-in puzzles.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <fewest/load.hpp>

#include "tests/process.hpp"

namespace fewest::test {

using LayerSizes = std::vector<std::uint64_t>;

Instances instances_of(const Definition& puzzle, Settings settings = {},
                       const std::string& input = "");
/// The first instance of a built-in puzzle.
ModelPtr model_of(const std::string& name, Settings settings = {}, const std::string& input = "");

/// The cost of the best solution, once it has been replayed; -1 if there is provably none.
Cost optimum(const Model& model, const Options& options = {});
std::vector<Choice> choices_at(const Position& position);

/// What the textbook search finds in the whole space.
struct Textbook {
  LayerSizes layers;
  Cost optimum = -1;
};
Textbook by_textbook(const Model& model);

/// From a, the goal is c; d and e are dead ends.
inline const std::string branching = "a b\nb c\nb d\nd e\ne d\n";

/// Sanitizers slow a program down and add to its memory.
#ifdef FEWEST_PLAIN_CPU
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

}  // namespace fewest::test
