// Cuts keys into batches with as many successors as suit the space, whatever the fan-out.
#pragma once

#include <fewest/space.hpp>

namespace fewest {

/// It is aligned so that two workers' batches share no cache line.
class alignas(64) Batches {
 public:
  /// Calls `take(successors)` for each batch.
  void expand(const Space& space, Keys from, const auto& take) {
    for_each(space, from, [&](Keys batch) {
      moves_.targets.clear();
      space.expand(batch, moves_.targets);
      take(moves_.targets.keys(from.words));
    });
  }

  /// Calls `take(first, edges)` for each batch, where `from[first]` is its first state.
  void edges(const Space& space, Keys from, const auto& take) {
    std::size_t first = 0;
    for_each(space, from, [&](Keys batch) {
      space.edges(batch, moves_);
      take(std::exchange(first, first + batch.count), moves_);
    });
  }

 private:
  void for_each(const Space& space, Keys from, const auto& work) {
    const std::size_t ideal_words = space.traits().batch_words;
    for (std::size_t first = 0; first < from.count;) {
      const Keys batch = from.slice(first, size_);
      first += batch.count;
      work(batch);
      if (moves_.targets.size() > 2 * ideal_words) {
        size_ = std::max<std::size_t>(batch.count / 4, 1);
      } else if (batch.count == size_ && moves_.targets.size() < ideal_words / 2) {
        size_ = std::min(2 * size_, ideal_words / 4);
      }
    }
  }

  Edges moves_;
  std::size_t size_ = 16;
};

}  // namespace fewest
