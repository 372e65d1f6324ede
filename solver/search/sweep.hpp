// Every reachable state, nearest first: by layers, or by Dijkstra's search where moves have costs.
#pragma once

#include <fewest/search.hpp>

#include "solver/search/path_search.hpp"

namespace fewest {

/// A sweep that serves another search: it has no limit on depth or states, and notes no progress.
void sweep(const Problem& problem, const LayerVisitor& visit);

/// The sweep that the user asked for.
void explore_states(const Problem& problem, const LayerVisitor& visit, Exploration& result);

}  // namespace fewest
