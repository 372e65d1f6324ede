#include "cli/batch.hpp"

#include <fewest/threads.hpp>

#include <malloc.h>

#include <atomic>
#include <csignal>
#include <mutex>

namespace fewest::cli {
namespace {

/// The first Ctrl-C stops the searches, which then report; a second ends the process.
std::stop_token stop_on_interrupt() {
  static std::stop_source interrupt;
  struct sigaction action{};
  action.sa_handler = [](int) { interrupt.request_stop(); };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  return interrupt.get_token();
}

/// Memory that one small search frees is otherwise handed back to the system, and the next search
/// pays for every page of it again.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}

void show_progress(const Task& task, const Stats& stats) {
  if (stats.seconds < 1) return;
  show_status(fmt::format("{}depth {:.10g}, {} states, {:.1f} million a second, {} MB",
                          task.prefix(), stats.depth, with_commas(stats.states),
                          static_cast<double>(stats.states) / stats.seconds / 1e6,
                          resident_memory() >> 20));
}

class Batch {
 public:
  Batch(const Job& job, const Handler& handle) : job_(job), handle_(handle), results_(job.size()) {}

  /// Leaves for `finish_alone` any instance that its neighbours may have starved of memory.
  void run_side_by_side(std::size_t threads) {
    std::atomic<std::size_t> next{0};
    const auto drain = [&](std::size_t /*lane*/) {
      for (std::size_t i = next++; i < job_.size() && !stop_.stop_requested(); i = next++) {
        Result result = attempt(i, Output::Mode::held);
        const std::lock_guard lock(mutex_);
        if (!result.starved) results_[i] = std::move(result);
        // A write takes as long as a small search, so quick results wait for a few more.
        if (Clock::now() >= next_print_) print_those_ready();
      }
    };
    fewest::run_side_by_side(threads, drain);
    print_those_ready();
  }

  Exit finish_alone() {
    while (printed_ < job_.size() && !stop_.stop_requested()) {
      results_[printed_] = attempt(printed_, Output::Mode::live);
      print_those_ready();
    }
    flush();
    return stop_.stop_requested() ? Exit::interrupted : worst_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Result {
    Output out;
    Exit exit;
    bool starved;
  };

  Result attempt(std::size_t instance, Output::Mode mode) {
    Task task{job_, instance, job_.options(instance), Output(mode)};
    task.options.stop = stop_;
    task.options.on_progress = [&](const Stats& stats) {
      if (mode == Output::Mode::held) {
        const std::lock_guard lock(mutex_);
        print_those_ready();
      }
      show_progress(task, stats);
    };
    Exit exit = Exit::bad_input;
    try {
      const ModelPtr model = job_.make(instance);
      task.suits_disk = !model->space().traits().interned && !model->space().traits().has_costs;
      exit = handle_(task, *model);
    } catch (const OutputFailed&) {
      throw;
    } catch (const std::bad_alloc&) {
      exit = report_failure(task, {Status::limit, Limit::memory, "ran out of memory", {}});
    } catch (const std::exception& error) {
      report_error(task, error.what());
    } catch (...) {
      report_error(task, "the puzzle threw something that is not a std::exception");
    }
    return {std::move(task.out), exit, task.starved};
  }

  void print_those_ready() {
    Output ready(Output::Mode::held);
    for (; printed_ < job_.size(); ++printed_) {
      std::optional<Result>& result = results_[printed_];
      if (!result) break;
      ready.absorb(result->out);
      worst_ = std::max(worst_, result->exit);
      result.reset();
    }
    ready.flush();
    next_print_ = Clock::now() + std::chrono::milliseconds(2);
  }

  /// After Ctrl-C there may be results behind one that never came.
  void flush() {
    for (; printed_ < job_.size(); ++printed_) print_those_ready();
  }

  const Job& job_;
  const Handler& handle_;
  std::stop_token stop_ = stop_on_interrupt();
  std::mutex mutex_;
  std::vector<std::optional<Result>> results_;
  std::size_t printed_ = 0;
  Clock::time_point next_print_;
  Exit worst_ = Exit::yes;
};

}  // namespace

Exit for_each_instance(const Job& job, const Handler& handle, Pace pace) {
  Batch batch(job, handle);
  if (job.size() > 1) keep_freed_memory();
  const Options options = job.options(0);
  if (pace == Pace::side_by_side && job.size() > 1 && job.cluster() == nullptr &&
      options.work_dir.empty() && job.is_thread_safe()) {
    const int threads = options.threads > 0 ? options.threads : available_threads();
    if (threads > 1) batch.run_side_by_side(static_cast<std::size_t>(threads));
  }
  return batch.finish_alone();
}

}  // namespace fewest::cli
