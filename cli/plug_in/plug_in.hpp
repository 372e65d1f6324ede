// The puzzle that the command line names, which may be a user's C++ in a shared library.
#pragma once

#include <fewest/cluster.hpp>
#include <fewest/load.hpp>

namespace fewest::cli {

struct FoundPuzzle {
  Definition definition;
  bool compiled = false;  ///< It is a user's C++, whose members may disagree with each other.
  std::string build{};    ///< See `Options::build`.
};

/// Compiles a file of C++, unless the cache holds a build of the same sources.
FoundPuzzle find_any_puzzle(const std::string& name, Cluster* cluster);

/// On a cluster, the first rank reads and the others are sent the bytes.
Source read_for_all(const std::string& path, Cluster* cluster);

}  // namespace fewest::cli
