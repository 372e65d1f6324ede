#include "solver/visited/parents.hpp"

#include "solver/runtime/limits.hpp"
#include "solver/visited/batches.hpp"

namespace fewest {

bool ParentFilter::leads_to_child(Keys states) const {
  constexpr std::size_t stretch = 256;  // a state with many moves tends to hit early
  thread_local Batches batches;
  thread_local KeyList hits;
  hits.clear();
  batches.expand(space_, states, [&](Keys successors) {
    for (std::size_t first = 0; first < successors.count && hits.empty(); first += stretch) {
      children_.pick(successors.slice(first, stretch), hits);
    }
    pace(successors.count + 1);
  });
  return !hits.empty();
}

void ParentFilter::pick(Keys batch, KeyList& out) const {
  constexpr std::size_t together = 128;
  for (std::size_t first = 0; first < batch.count; first += together) {
    const Keys some = batch.slice(first, together);
    if (!verdicts_.saves_work() && some.count > 2 && !leads_to_child(some)) continue;
    for (std::size_t i = 0; i < some.count; ++i) {
      const Keys state = some.slice(i, 1);
      if (verdicts_.ask(state, [&] { return leads_to_child(state); })) out.append(state);
    }
  }
}

}  // namespace fewest
