// What every part of one search shares: its limits, its threads and its cluster.
#pragma once

#include "solver/support/ranks.hpp"
#include "solver/support/workers.hpp"

namespace fewest {

class Context {
 public:
  Context(const Options& options, const Traits& traits);

  /// Runs `search`, which fills in `outcome`; a limit that it meets is written there instead.
  void run(Outcome& outcome, Visitor<> search);

  Watch watch;
  Workers workers;
  Ranks ranks{watch};
};

}  // namespace fewest
