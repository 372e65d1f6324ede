#include "solver/support/workers.hpp"

#include <fewest/threads.hpp>

#include <oneapi/tbb/task_arena.h>

namespace fewest {

Workers::Workers(Watch& watch, std::size_t max_lanes)
    : watch_(watch), max_lanes_(std::max<std::size_t>(max_lanes, 1)) {}

void Workers::run(std::size_t count, Visitor<std::size_t, Lane> work) {
  if (count <= 1 || lanes() == 1) {
    for (std::size_t task = 0; task < count; ++task) work(task, 0);
    return;
  }
  const auto threads = static_cast<int>(lanes());
  watch_.stats.threads = std::max(watch_.stats.threads, threads);

  // Lanes draw tasks from one counter, so a thread that the system holds up delays only one task.
  std::atomic<std::size_t> next{0};
  const auto drain = [&](Lane lane) {
    const Watch::Guard guard(watch_);
    try {
      for (std::size_t task = next++; task < count; task = next++) work(task, lane);
    } catch (...) {
      next = count;
      throw;
    }
  };
  // While it waits, this thread must not take up another search, whose locks it may hold.
  tbb::this_task_arena::isolate([&] { run_side_by_side(std::min(lanes(), count), drain); });
}

}  // namespace fewest
