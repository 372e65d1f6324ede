// How much the finder may do beside the exact searches.
#pragma once

#include <fewest/options.hpp>

namespace fewest {

struct FinderTerms {
  /// Its work for each unit of theirs, once they have had a head start.
  double share, head_start;
  double memory_share;
  bool is_for_interruption = false;  ///< Nothing else would show its solution.

  bool allow(std::uint64_t own_work, double exact_work) const {
    return static_cast<double>(own_work) < share * (exact_work - head_start);
  }

  struct Situation {
    bool has_solution, has_hints;
    bool may_end_search;  ///< A solution at the lower bound would spare A* its last estimate.
    bool is_alone;        ///< The exact searches have run out of memory.
  };

  static FinderTerms of(const Options& options, Situation now) {
    if (options.within > 0) {
      if (now.is_alone) return {any_cost, -1, 0.75};
      const bool needs_proof = now.has_solution && options.within != any_cost;
      return {needs_proof ? 1.0 : 8.0, 1 << 13, 0.5};
    }
    if (now.is_alone) return {0.25, -(1 << 24), 0.75};
    if (now.may_end_search && now.has_hints) return {0.25, 1 << 17, 1.0 / 8};
    if (now.may_end_search || options.max_time || options.max_states || options.on_solution)
      return {1.0 / 16, 1 << 17, 1.0 / 16};
    return {1.0 / 32, 1 << 26, 1.0 / 16, true};
  }
};

}  // namespace fewest
