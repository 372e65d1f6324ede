// What comes before every search.
#pragma once

#include "solver/check/conformance.hpp"

namespace fewest {

/// Refuses options that the puzzle cannot honour, makes the cheap checks of its members, and
/// returns the keys of its starts.
KeyList prepare(const Model& model, const Options& options, Reach reach = Reach::first_goal);

/// Refuses an algorithm that cannot visit every state.
void require_sweep(const Traits& traits, const Options& options);

/// Marks `outcome` as unsolvable if the puzzle can prove that.
bool is_proved_unsolvable(const Model& model, Outcome& outcome);

/// Marks `outcome` as unsolvable because the search ran out of states.
void mark_exhausted(Outcome& outcome);

}  // namespace fewest
