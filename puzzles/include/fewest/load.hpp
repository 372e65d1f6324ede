// The built-in puzzles and rule files, for a program of your own. Link to fewest::puzzles.
#pragma once

#include <fewest/definition.hpp>
#include <fewest/search.hpp>

namespace fewest {

/// A built-in puzzle by its name, or a `.rules` or `.psvn` file by its path. `input` is what the
/// command line reads as INPUT, and `settings` are the puzzle's options without their dashes:
///
///   load("river", "", {{"missionaries", "5"}, {"cannibals", "5"}, {"boat", "3"}})
///
/// A flag is on unless its value is "false". Throws `Error` for bad input, or for several
/// instances.
ModelPtr load(const std::string& name_or_path, std::string input = "",
              const Settings& settings = {});

/// Every instance of the input. A puzzle that is only to be explored needs no goal.
Instances load_all(const std::string& name_or_path, std::string input = "",
                   const Settings& settings = {}, bool needs_goal = true);

/// A file's text, or for `-` standard input's. It is a copy, whatever then happens to the file.
Source read_file(const std::string& path);

using FileReader = std::function<Source(const std::string& path)>;

/// The puzzle with its help and its options, before any input is read.
Definition find_puzzle(const std::string& name_or_path, const FileReader& read = read_file);

/// In order of name.
std::vector<Definition> built_in_puzzles();

/// The text of a new rule file: the bundled one named `from`, or if that is empty a commented
/// starter.
std::string_view rule_file_starter(std::string_view from);

}  // namespace fewest
