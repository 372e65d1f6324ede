#include "cli/batch.hpp"

#include <atomic>
#include <cmath>
#include <deque>
#include <mutex>

namespace fewest::cli {
namespace {

void show_progress(const Task& task, const Stats& stats) {
  if (stats.seconds < 1) return;
  const std::string reach =
      stats.best ? fmt::format("at least {}, best {}", to_decimal(stats.lower_bound),
                               to_decimal(*stats.best))
                 : fmt::format("depth {:.0f}", std::floor(std::max(stats.depth, 0.0)));
  show_status(fmt::format("{}{}, {} states, {:.1f} million a second, {} MB", task.prefix(), reach,
                          with_commas(stats.states),
                          static_cast<double>(stats.states) / stats.seconds / 1e6,
                          resident_memory() >> 20));
}

class Batch {
 public:
  Batch(const Job& job, const Handler& handle) : job_(job), handle_(handle) {}

  /// An instance that its neighbours may have starved of memory holds up the printing, and is left
  /// for `run_alone_to`.
  void run_side_by_side(std::size_t threads) {
    std::atomic<std::size_t> next{printed_};
    const auto drain = [&](std::size_t /*worker*/) {
      Options options = job_.options(0);
      std::vector<Result> done;
      std::array<ModelPtr, made_together> ahead;
      // Quick instances are taken several at a time, as to meet the other threads takes as long.
      for (std::size_t share = 1; !stop_.stop_requested(); done.clear()) {
        const std::size_t first = next.fetch_add(share), end = std::min(first + share, job_.size());
        if (first >= end) return;
        const Clock::time_point began = Clock::now();
        for (std::size_t at = first; at < end && (at == first || !stop_.stop_requested()); ++at) {
          const std::size_t place = (at - first) % ahead.size();
          if (place == 0 && end - at >= ahead.size()) make_ahead(at, options, ahead);
          done.push_back(attempt(at, options, Output::Mode::held, std::move(ahead[place])));
        }
        const Clock::time_point now = Clock::now();
        share = now - began < quick
                    ? std::min({2 * share, most_at_once, 1 + (job_.size() - end) / 8 / threads})
                    : 1;
        const std::lock_guard lock(mutex_);
        for (std::size_t i = 0; i < done.size(); ++i) result_of(first + i) = std::move(done[i]);
        // A write takes as long as a small search, so quick results wait for a few more.
        if (now >= next_print_) print_those_ready();
      }
    };
    fewest::run_side_by_side(threads, drain);
    print_those_ready();
  }

  /// After a signal, each instance that was begun still gets its line, and the first always does.
  Exit run_alone_to(std::size_t end) {
    // A request's answer is one line, which is held back until it is whole.
    const Output::Mode mode = job_.is_request() ? Output::Mode::held : Output::Mode::live;
    Options options = job_.options(0);
    while (printed_ < end && (!stop_.stop_requested() || result_of(printed_) || printed_ == 0)) {
      std::optional<Result>& result = result_of(printed_);
      if (!result || !stop_.stop_requested()) result = attempt(printed_, options, mode);
      result->starved = false;
      print_those_ready();
    }
    return worst_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr std::size_t most_at_once = 96, made_together = 6;
  static constexpr std::chrono::microseconds quick{200};

  struct Result {
    Output out;
    Exit exit;
    bool starved;
  };

  std::optional<Result>& result_of(std::size_t instance) {
    if (instance - printed_ >= waiting_.size()) waiting_.resize(instance - printed_ + 1);
    return waiting_[instance - printed_];
  }

  /// For an oracle's sake. One that fails is left null, and is made again in its turn.
  void make_ahead(std::size_t first, Options& options, std::span<ModelPtr> models) const {
    const Oracle* const shared = job_.oracles().latest();
    if (shared == nullptr) return;
    job_.renew(options, first);
    try {
      hold_to_limits(options, [&] {
        for (ModelPtr& model : models) model = job_.make(first++);
        shared->expect(models);
      });
    } catch (...) {  // NOLINT(bugprone-empty-catch)
    }
  }

  Result attempt(std::size_t instance, Options& options, Output::Mode mode, ModelPtr model = {}) {
    job_.renew(options, instance);
    Task task{job_, instance, options, Output(mode)};
    options.on_progress = [this, &task](const Stats& stats) {
      if (task.out.is_held()) {
        const std::lock_guard lock(mutex_);
        print_those_ready();
      }
      show_progress(task, stats);
    };
    // A misreading shows in the first instances, and a note for each of thousands would hide it.
    constexpr std::size_t told_readings = 20;
    Exit exit = Exit::bad_input;
    try {
      if (!model) hold_to_limits(task.options, [&] { model = job_.make(instance); });
      task.suits_disk = !model->space().interning && !model->space().traits().has_costs;
      task.reading = model->reading;
      task.tells_reading = std::ranges::any_of(model->starts(), &Position::goal);
      exit = handle_(task, *model);
      if (task.tells_reading && !task.reading.empty() && job_.format() > Format::json &&
          instance < told_readings)
        task.out.message(task.prefix() + "read as: " + model->reading);
    } catch (const Unfinished& work) {
      task.suits_disk = false;
      exit = report_failure(task, work.outcome);
    } catch (const OutputFailed&) {
      throw;
    } catch (const std::bad_alloc&) {
      exit = report_failure(task, {Status::limit, Limit::memory, "ran out of memory"});
    } catch (const std::exception& error) {
      report_error(task, error.what());
    } catch (...) {
      report_error(task, "the puzzle threw something that is not a std::exception");
    }
    // Freeing millions of interned states takes seconds, and the end of the program does it at
    // once.
    static const Model* left_to_the_end = nullptr;
    if (job_.size() == 1 && !job_.is_request() && left_to_the_end == nullptr)
      left_to_the_end = model.release();
    if (task.starved && job_.is_request()) job_.oracles().clear();
    return {std::move(task.out), exit, task.starved};
  }

  void print_those_ready() {
    Output ready(Output::Mode::held);
    for (; !waiting_.empty(); waiting_.pop_front(), ++printed_) {
      std::optional<Result>& result = waiting_.front();
      if (!result || result->starved) break;
      ready.absorb(result->out);
      worst_ = std::max(worst_, result->exit);
    }
    ready.flush();
    next_print_ = Clock::now() + std::chrono::milliseconds(2);
  }

  const Job& job_;
  const Handler& handle_;
  std::stop_token stop_ = job_.options(0).stop;
  std::mutex mutex_;
  std::deque<std::optional<Result>> waiting_;  // from the first that is not printed
  std::size_t printed_ = 0;
  Clock::time_point next_print_;
  Exit worst_ = Exit::yes;
};

}  // namespace

Exit for_each_instance(const Job& job, const Handler& handle) {
  Batch batch(job, handle);
  if (job.size() > 1) keep_freed_memory();
  const Options options = job.options(0);
  Oracle* const shared = job.is_request() ? nullptr : job.oracles().latest();
  if (shared != nullptr) {
    // The first few show what a search costs. To learn later would make moves depend on timing.
    constexpr std::size_t trial = 4;
    batch.run_alone_to(trial);
    shared->settle(job.size() - trial, job.options(0));
  }
  // Output that is held back for its turn must fit into memory.
  const bool is_long =
      std::ranges::any_of(std::array{"all", "distances", "show", "trace"},
                          [&](const char* name) { return job.general().given(name); });
  if (!is_long && job.size() > 1 && job.cluster() == nullptr && options.work_dir.empty() &&
      job.is_thread_safe()) {
    const int threads = options.threads > 0 ? options.threads : available_threads();
    if (threads > 1 || shared != nullptr) batch.run_side_by_side(static_cast<std::size_t>(threads));
  }
  return batch.run_alone_to(job.size());
}

}  // namespace fewest::cli
