// Spreads tasks over oneTBB's threads. No thread starts until there is work for it.
#pragma once

#include "solver/runtime/limits.hpp"

namespace fewest {

/// Tells apart the threads at work, so that each can have scratch space of its own.
using Worker = std::size_t;

class Workers {
 public:
  /// `wanted` is 0 for one on each core.
  Workers(int wanted, MemoryBudget& memory) : wanted_(wanted), memory_(memory) {}

  /// How many there may be, whatever was asked for: each needs memory of its own.
  std::size_t affordable() const;
  std::size_t count();
  bool has_had_company() const { return count_ > 1; }
  /// The most that have been at work together.
  int most_at_work() const { return most_at_work_; }

  /// Calls `work(task, worker)` for each task below `tasks`, under the limits that are in force
  /// here; they begin in order. The first exception stops the rest and is thrown here.
  void run(std::size_t tasks, Visitor<std::size_t, Worker> work);

  /// Notes memory that only the second and further workers need, beyond their usual scratch space.
  void note_overhead(std::uint64_t bytes) { overhead_ += bytes; }
  /// Leaves one worker, if the others' memory may be what a search is short of. Returns whether so.
  bool go_alone();

 private:
  int wanted_;
  MemoryBudget& memory_;
  std::size_t count_ = 0;  // until it is first needed
  std::atomic<int> most_at_work_{1};
  std::uint64_t overhead_ = 0;
};

}  // namespace fewest
