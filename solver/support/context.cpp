#include "solver/support/context.hpp"

namespace fewest {
namespace {

/// A search on disk must go on within any memory limit, and each lane needs buffers of its own.
std::size_t max_lanes(const Watch& watch) {
  constexpr std::uint64_t bytes_per_lane = 16 << 20;
  return watch.options().work_dir.empty() ? ~std::size_t{0} : watch.memory_limit() / bytes_per_lane;
}

}  // namespace

Context::Context(const Options& options, const Traits& traits)
    : watch(options, traits), workers(watch, max_lanes(watch)) {}

void Context::run(Outcome& outcome, Visitor<> search) {
  const auto give_up = [&](Limit limit) {
    outcome.status = Status::limit;
    outcome.limit = limit;
    outcome.reason = watch.explain(limit);
  };
  try {
    try {
      const Watch::Guard guard(watch);
      search();
      watch.stats.bytes_exchanged = ranks.sum(watch.stats.bytes_exchanged);
    } catch (...) {
      ranks.fail();
    }
  } catch (const GaveUp& stop) {
    give_up(stop.limit);
  } catch (const std::bad_alloc&) {
    give_up(Limit::memory);
  }
  outcome.stats = watch.report();
}

}  // namespace fewest
