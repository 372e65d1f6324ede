// PSVN often spells "which of n" as n flags of which one is set. As one variable, such a group
// makes a shorter key, and shows the proofs that its moves can be undone.
#pragma once

#include "puzzles/rules/system.hpp"

namespace fewest::rules {

/// Merges each group of flags that has exactly one set in all of `starts`, and after every move
/// from such a state. The system has no faults, words or computed costs, as PSVN has none.
void merge_flag_groups(System& system, std::vector<Values>& starts);

}  // namespace fewest::rules
