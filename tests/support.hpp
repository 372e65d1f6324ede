// What the tests share: Catch2 in either version, and built-in puzzles.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <fewest/definition.hpp>
#include <fewest/search.hpp>

#include "tests/process.hpp"

namespace fewest::test {

Definition built_in(std::string_view name);
Instances instances_of(const Definition& puzzle, Settings settings = {},
                       const std::string& input = "");
/// The first instance of a built-in puzzle.
ModelPtr model_of(std::string_view name, Settings settings = {}, const std::string& input = "");

/// The cost of the best solution, once it has been replayed; -1 if there is provably none.
Cost optimum(const Model& model, const Options& options = {});
/// The layer sizes, by the plainest search there is: a queue of real states and a `std::set`.
std::vector<std::uint64_t> plain_layers(const Model& model);

/// Sanitizers slow a program down and add to its memory.
#ifdef FEWEST_PLAIN_CPU
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

}  // namespace fewest::test
