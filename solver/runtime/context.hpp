// What every part of one search shares.
#pragma once

#include <fewest/search.hpp>

#include "solver/runtime/ranks.hpp"
#include "solver/runtime/workers.hpp"

namespace fewest {

/// What a search has proved and found so far. It outlasts a limit, and a change of algorithm.
struct Progress {
  /// Every state at this distance or less has been seen; in a search for a goal, none is a goal.
  Cost complete_to = -1;
  /// A solution that is proved the best, and the best of those that are not.
  std::optional<Path> best, found;
  /// Nothing that costs this much or more need be searched, as a solution is in hand.
  Cost ceiling = no_way;
  /// Once the search has its whole answer, the depth that it reports.
  std::optional<Cost> optimum;
  Stats stats;
  /// What its tables took to fill, whoever filled them, in states that could have been searched.
  std::uint64_t table_work = 0;
  std::uint64_t spared_work = 0;  ///< The part of that which an earlier run did.

  void complete(Cost distance, std::uint64_t states) {
    complete_to = std::max(complete_to, distance);
    stats.states = states;
  }
  void offer(const Path& path) {
    if (!found || path.cost < found->cost) found = path;
  }
};

class Context {
 public:
  /// `on_heap`: the work keeps states outside buffers, as it does anyway where they are interned.
  Context(const Options& chosen, const Space& space, bool on_heap = false);

  /// Runs `work` within the limits. If it meets one, that is written into `outcome`. So that
  /// threads and a work folder can never be why memory runs out, the work is first tried without
  /// them.
  void run(Outcome& outcome, Visitor<> work);
  /// For work that cannot be done twice, since the user has seen its states.
  void forbid_second_try();

  MemoryBudget& memory() const { return *limits.memory(); }
  /// The options' cache, or else one of its own.
  PatternCache& patterns() { return *(patterns_ ? patterns_ : patterns_ = make_pattern_cache()); }
  /// Throws if `states` is more than the search may visit.
  void allow(std::uint64_t states) const {
    if (options.max_states && states > *options.max_states) throw LimitReached(Limit::states);
  }
  Stats stats() const;

  const Options& options;
  const Traits& traits;
  Cost max_cost = max_cost_of(options, traits);
  bool uses_folder = !options.work_dir.empty();
  Limits limits;
  Progress progress;
  Workers workers;
  Ranks ranks{options.cluster};
  /// The work after which a factored puzzle is analysed.
  std::uint64_t first_analysis_after = 1 << 16;
  /// Searches are being compared, so their counts of states must not depend on threads or caches.
  bool is_contest = false;
  KeyList starts;  ///< The model's own, once they have been checked.

 private:
  bool can_try_with_less();
  std::string explain(Limit limit) const;

  bool may_try_again_ = ranks.alone();
  std::shared_ptr<PatternCache> patterns_ = options.patterns;
};

struct Problem {
  const Space& space;
  Keys starts;
  Context& context;
};

}  // namespace fewest
