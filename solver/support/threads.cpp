#include <fewest/threads.hpp>

#include <oneapi/tbb/task_group.h>
#include <pthread.h>
#include <sched.h>

#include <atomic>
#include <future>

namespace fewest {

#ifdef FEWEST_PLAIN_THREADS

// The thread sanitizer cannot see how a ready-built oneTBB orders its tasks.
void run_side_by_side(std::size_t lanes, Visitor<std::size_t> work) {
  std::vector<std::future<void>> helpers;
  for (std::size_t lane = 1; lane < lanes; ++lane)
    helpers.push_back(std::async(std::launch::async, work, lane));
  work(0);
  for (std::future<void>& helper : helpers) helper.get();
}

#else

namespace {

/// Moves this thread to another of the cores that it may use, and leaves it free to move again.
void leave_core(int core) {
  cpu_set_t allowed;
  if (core < 0 || sched_getcpu() != core || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
    return;
  }
  cpu_set_t others = allowed;
  CPU_CLR(static_cast<std::size_t>(core), &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0) {
    sched_setaffinity(0, sizeof allowed, &allowed);
  }
}

}  // namespace

// Linux may queue a new thread behind its creator, and take ten milliseconds to move it to a core
// that is idle; that is longer than many whole searches. So the first helper is let in at once, and
// a helper that finds itself on the caller's core leaves it.
void run_side_by_side(std::size_t lanes, Visitor<std::size_t> work) {
  constexpr int max_yields = 64;
  static std::atomic<bool> has_had_help{false};
  const int core = sched_getcpu();
  const auto caller = pthread_self();
  tbb::task_group group;
  for (std::size_t lane = 1; lane < lanes; ++lane) {
    group.run([&, lane] {
      has_had_help = true;
      if (pthread_equal(pthread_self(), caller) == 0) leave_core(core);
      work(lane);
    });
  }
  for (int i = 0; lanes > 1 && i < max_yields && !has_had_help; ++i) sched_yield();
  group.run_and_wait([&] { work(0); });
}

#endif

}  // namespace fewest
