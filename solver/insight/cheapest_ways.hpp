// Every cheapest way to some states, from the parents and ties of a best-first search.
#pragma once

#include "solver/searches/best_first.hpp"

namespace fewest {

/// Adds to `found` each state on a cheapest way to one of them. Returns the fewest moves that such
/// a way has.
std::uint64_t add_cheapest_ways(const BestFirst& search, const Array<BestFirst::Tie>& ties,
                                Watch& watch, Array<Id>& found);

}  // namespace fewest
