// A user's C++ puzzle, as a shared library in this process.
#pragma once

#include "cli/catalog.hpp"

namespace fewest::cli {

/// Compiles the file, unless the cache holds a build of the same sources, and loads it.
FoundPuzzle compile_plug_in(const std::string& path);

FoundPuzzle load_plug_in(const std::string& path);

}  // namespace fewest::cli
