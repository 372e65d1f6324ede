// A pattern database: for each place that a pattern gives, the distance to the goals, in one byte.
#pragma once

#include "solver/runtime/context.hpp"

namespace fewest {

/// An entry is the number of a rung on a ladder of distances. While there are at most 255 different
/// distances, each has a rung; beyond that they share them, and an entry is rounded down.
class PatternTable {
 public:
  /// No goal can be reached from there.
  static constexpr std::uint8_t unreached = 255;

  PatternTable() = default;
  explicit PatternTable(std::uint64_t size) : entries(size) {
    std::ranges::fill(entries, unreached);
  }

  /// While it is filled, nearest first: the entry for this distance.
  std::uint8_t rung_for(Cost distance) {
    if (std::exchange(latest_, distance) != distance && distances_++ % distances_per_rung_ == 0)
      ladder.size() < unreached ? ladder.push_back(distance) : drop_every_other_rung();
    return static_cast<std::uint8_t>(ladder.size() - 1);
  }

  Buffer<std::uint8_t> entries;
  std::vector<Cost> ladder;  ///< In the pattern's cost units.
  std::uint64_t work = 0;    ///< What filling it took, in states that could have been searched.
  bool was_read = false;     ///< From a file, so this run was spared that work.

 private:
  void drop_every_other_rung() {
    for (std::uint8_t& entry : entries) entry = entry == unreached ? entry : entry / 2;
    for (std::size_t rung = 0; 2 * rung < ladder.size(); ++rung) ladder[rung] = ladder[2 * rung];
    ladder.resize((ladder.size() + 1) / 2);
    distances_per_rung_ *= 2;
  }

  Cost latest_ = -1;
  std::uint64_t distances_ = 0, distances_per_rung_ = 1;
};

}  // namespace fewest
