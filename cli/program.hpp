// The whole command line, for `fewest` and `fewest-mpi` alike.
#pragma once

#include <fewest/cluster.hpp>

namespace fewest::cli {

/// Runs the command that `words` spell, and returns the exit code.
int run_program(std::vector<std::string> words, Cluster* cluster = nullptr);

}  // namespace fewest::cli
