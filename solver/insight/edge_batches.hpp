// The moves out of many states, in batches that fit the cache whatever the fan-out.
#pragma once

#include <fewest/space.hpp>

namespace fewest {

class EdgeBatches {
 public:
  /// Finds the moves out of the first few of `states`, and returns how many states it took.
  std::size_t take(const Space& space, Keys states) {
    constexpr std::size_t ideal_words = 2048;
    const Keys batch = states.slice(0, batch_);
    space.edges(batch, edges);
    if (edges.targets.size() > 2 * ideal_words) {
      batch_ = std::max<std::size_t>(batch.count / 4, 1);
    } else if (batch.count == batch_ && edges.targets.size() < ideal_words / 2) {
      batch_ = std::min(2 * batch_, ideal_words / 4);
    }
    return batch.count;
  }

  Edges edges;

 private:
  std::size_t batch_ = 1;
};

}  // namespace fewest
