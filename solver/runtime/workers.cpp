#include "solver/runtime/workers.hpp"

#include "solver/runtime/linux.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <future>
#include <thread>

namespace fewest {
namespace {

/// The tables, batches and part-filled chunks of one worker, at most.
constexpr std::uint64_t scratch_bytes = 8 << 20;
/// Where the workers' own memory is less than this part of the limit, it is not worth searching a
/// second time to see whether one of them would get by.
constexpr std::uint64_t negligible_part = 128;

}  // namespace

#ifdef FEWEST_PLAIN_THREADS

// The thread sanitizer cannot see how a ready-built oneTBB orders its tasks.
void run_side_by_side(std::size_t workers, Visitor<std::size_t> work) {
  std::vector<std::future<void>> helpers;
  for (Worker worker = 1; worker < workers; ++worker)
    helpers.push_back(std::async(std::launch::async, work, worker));
  work(0);
  for (std::future<void>& helper : helpers) helper.get();
}

#else

// Linux may queue a new thread behind its creator, and take ten milliseconds to move it to a core
// that is idle; that is longer than many whole searches. So the first helper is let in at once, and
// a helper that finds itself on the caller's core leaves it.
void run_side_by_side(std::size_t workers, Visitor<std::size_t> work) {
  constexpr int max_yields = 64;
  static std::atomic<bool> has_had_help{false};
  const int core = os::current_core();
  const auto caller = std::this_thread::get_id();
  // Were the caller's own group cancelled, work that is skipped would pass for work that is done.
  tbb::task_group_context apart(tbb::task_group_context::isolated);
  tbb::task_group group(apart);
  for (Worker worker = 1; worker < workers; ++worker) {
    group.run([&, worker] {
      has_had_help = true;
      if (std::this_thread::get_id() != caller) os::leave_core(core);
      work(worker);
    });
  }
  for (int i = 0; workers > 1 && i < max_yields && !has_had_help; ++i) std::this_thread::yield();
  group.run_and_wait([&] { work(0); });
}

#endif

std::size_t Workers::affordable() const {
  return std::max<std::uint64_t>(memory_.limit() / (2 * scratch_bytes), 1);
}

std::size_t Workers::count() {
  if (count_ == 0) {
    const int threads = wanted_ > 0 ? wanted_ : available_threads();
    count_ = threads == 1
                 ? 1
                 : std::min<std::size_t>({static_cast<std::size_t>(threads), affordable(),
                                          std::max(std::thread::hardware_concurrency(), 2U)});
  }
  return count_;
}

bool Workers::go_alone() {
  if (count() == 1) return false;
  if ((count_ - 1) * scratch_bytes + overhead_ < memory_.limit() / negligible_part) return false;
  count_ = 1;
  return true;
}

void Workers::run(std::size_t tasks, Visitor<std::size_t, Worker> work) {
  if (tasks <= 1 || count() == 1) {
    for (std::size_t task = 0; task < tasks; ++task) {
      if (task > 0) poll();
      work(task, 0);
    }
    return;
  }
  // Workers draw tasks from one counter, so a thread that the system holds up delays only one task.
  std::atomic<std::size_t> next{0};
  std::atomic<int> at_work{0};
  const auto drain = [&, limits = Limits::in_force()](Worker worker) {
    const Limits::Scope scope(limits);
    try {
      std::size_t task = next++;
      at_work += task < tasks ? 1 : 0;
      for (; task < tasks; task = next++) {
        work(task, worker);
        poll();
      }
    } catch (...) {
      next = tasks;
      most_at_work_ = std::max(most_at_work_.load(), at_work.load());
      throw;
    }
  };
  // While it waits, this thread must not take up another search, whose locks it may hold.
  tbb::this_task_arena::isolate([&] { run_side_by_side(std::min(count_, tasks), drain); });
  most_at_work_ = std::max(most_at_work_.load(), at_work.load());
}

}  // namespace fewest
