// What the program says about itself, all made from the commands' and the puzzles' own tables.
#pragma once

#include "cli/arguments.hpp"

namespace fewest::cli {

std::string general_help();

/// A command's help, with its puzzle's if one was named.
std::string command_help(const Arguments& arguments);

}  // namespace fewest::cli
