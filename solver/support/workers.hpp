// Spreads tasks over oneTBB's threads. No thread starts until there is work for it.
#pragma once

#include "solver/support/watch.hpp"

namespace fewest {

/// Tells apart the threads at work, so that each can have scratch space of its own.
using Lane = std::size_t;

class Workers {
 public:
  explicit Workers(Watch& watch, std::size_t max_lanes = ~std::size_t{0});

  std::size_t lanes() const { return std::min(max_lanes_, static_cast<Lane>(watch_.threads())); }

  /// Calls `work(task, lane)` for each task below `count`; they begin in order. The first
  /// exception stops the rest and is thrown here.
  void run(std::size_t count, Visitor<std::size_t, Lane> work);

 private:
  Watch& watch_;
  std::size_t max_lanes_;
};

}  // namespace fewest
