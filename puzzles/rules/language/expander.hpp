// Stage three: a checked file and its parameters become a system, with a move for each combination
// of a rule's arguments.
#pragma once

#include <fewest/definition.hpp>

#include "puzzles/rules/language/syntax.hpp"

namespace fewest::rules {

struct Expansion {
  System system;
  Values start;
};

/// `settings` override the parameters of their names.
Expansion expand(const RuleFile& file, const Settings& settings);

}  // namespace fewest::rules
