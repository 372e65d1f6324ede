// The searches. Each returns a cheapest path, returns nothing if there is none, or throws `GaveUp`.
#pragma once

#include "solver/support/context.hpp"

namespace fewest {

struct Problem {
  const Space& space;
  Keys starts;
  Context& context;
  bool long_moves = false;  ///< Searches that take costs may use the puzzle's long moves.
};

class Layers;

/// Goes on until a layer has goals, and returns them; there are none if the space ends first.
KeyList advance_to_goals(const Problem& problem, Layers& layers);

/// Grows layers from the starts and from the goals until they meet, if they do, and then calls
/// `visit(forward, backward, met)` with every state that both of the newest layers hold.
void meet_in_the_middle(const Problem& problem, Visitor<Layers&, Layers&, Keys> visit);

std::optional<Path> breadth_first(const Problem& problem);
/// For a puzzle with costs. It throws `Error` on meeting a long move that does not cost 1.
std::optional<Path> breadth_first_by_long_moves(const Problem& problem);
std::optional<Path> bidirectional(const Problem& problem);
std::optional<Path> dijkstra(const Problem& problem);
std::optional<Path> a_star(const Problem& problem);
std::optional<Path> ida_star(const Problem& problem);

/// Throws unless the puzzle offers what the search needs.
void require_support(Algorithm algorithm, const Traits& traits);
Algorithm best_without_bound(const Traits& traits);

/// Runs the search that the options name, or else picks one.
std::optional<Path> run_best_search(const Problem& problem);

enum class Disk : std::uint8_t;

/// Visits every state within `max_cost` of the starts, nearest first.
void sweep(const Problem& problem, Cost max_cost, Disk disk, const LayerVisitor& visit,
           Exploration& result);

}  // namespace fewest
