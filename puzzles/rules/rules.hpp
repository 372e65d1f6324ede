// Puzzles that are defined by a file instead of C++. A rule file is parsed, checked and expanded to
// a `System`, which a PSVN file is read to directly; that is simplified, compiled and evaluated.
#pragma once

#include <fewest/definition.hpp>

namespace fewest::rules {

/// The puzzle that a `.rules` file defines. Its parameters are its options.
Definition define_rules(std::string name, Source file);

/// The puzzle that a `.psvn` file defines. Its input is the start state.
Definition define_psvn(std::string name, Source file);

}  // namespace fewest::rules
