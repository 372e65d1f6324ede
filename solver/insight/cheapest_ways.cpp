#include "solver/insight/cheapest_ways.hpp"

namespace fewest {

std::uint64_t add_cheapest_ways(const BestFirst& search, const Array<BestFirst::Tie>& ties,
                                Watch& watch, Array<Id>& found) {
  // Each state's ties form a list. Links count from 1, so that 0 ends it.
  Array<std::size_t> last_tie(watch, search.states().size());
  Array<std::size_t> tie_before(watch, ties.size());
  for (std::size_t i = 0; i < ties.size(); ++i) {
    if (ties[i].cost != search.cost_of(ties[i].to)) continue;
    tie_before[i] = std::exchange(last_tie[ties[i].to], i + 1);
  }

  Array<bool> is_found(watch, search.states().size());
  for (const Id id : found) is_found[id] = true;
  const auto add = [&](Id id) {
    if (!std::exchange(is_found[id], true)) found.push(id);
  };
  std::uint64_t fewest = ~std::uint64_t{0};
  for (std::uint64_t next = 0, moves = 0; next < found.size(); ++moves) {
    for (const std::size_t end = found.size(); next < end; ++next) {
      const Id id = found[next];
      if (search.parent_of(id) == id) fewest = std::min(fewest, moves);
      add(search.parent_of(id));
      for (auto tie = last_tie[id]; tie != 0; tie = tie_before[tie - 1]) add(ties[tie - 1].from);
      watch.pace(1);
    }
  }
  return fewest;
}

}  // namespace fewest
