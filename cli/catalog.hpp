// Finds the puzzle that a name or a path stands for.
#pragma once

#include <fewest/cluster.hpp>
#include <fewest/definition.hpp>

namespace fewest::cli {

struct FoundPuzzle {
  Definition definition;
  std::string source{};   ///< What a user's puzzle was made from, to tell work folders apart.
  bool compiled = false;  ///< It is a user's C++, whose members may disagree with each other.
};

FoundPuzzle find_puzzle(const std::string& name, Cluster* cluster);

/// In order of name.
std::vector<Definition> built_in_puzzles();

}  // namespace fewest::cli
