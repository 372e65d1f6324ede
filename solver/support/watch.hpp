// Keeps one search within its limits, and reports its progress.
#pragma once

#include <fewest/search.hpp>

#include <atomic>
#include <mutex>

namespace fewest {

/// Thrown from wherever a search meets a limit, and caught where the search began.
struct GaveUp : std::exception {
  explicit GaveUp(Limit which) : limit(which) {}
  Limit limit;
};

class Watch {
  using Clock = std::chrono::steady_clock;

 public:
  Watch(const Options& options, const Traits& traits);

  const Options& options() const { return options_; }
  /// `max_depth` in the space's cost units, or `no_way`.
  Cost max_cost() const { return max_cost_; }
  std::uint64_t memory_limit() const;
  /// How many threads the search may use.
  int threads() const;

  /// Checks time, memory and the stop token. Any thread may call it.
  void poll();
  /// The same for a tight loop on one thread: it polls about once a millisecond.
  void pace(std::size_t work) {
    until_poll_ -= static_cast<std::int64_t>(work);
    if (until_poll_ <= 0) adjust_pace();
  }
  /// Throws if `states` is more than the search may visit.
  void allow(std::uint64_t states) const {
    if (states > max_states_) throw GaveUp(Limit::states);
  }

  /// Counts memory against the budget, which all of the process's searches share.
  void claim(std::size_t bytes) const;
  static void release(std::size_t bytes);
  bool has_room(std::uint64_t bytes) const;

  /// While one lives, this thread's buffers grow only within the search's limits.
  class Guard {
   public:
    explicit Guard(Watch& watch);
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard();

   private:
    Watch* outer_;
  };

  /// Notes how far the search has come. Only the search's main thread calls it.
  void reached(Cost depth, std::uint64_t states) {
    depth_ = depth;
    states_ = states;
  }
  Stats report() const;
  std::string explain(Limit limit) const;

  Stats stats;  ///< What `report` cannot work out by itself.

 private:
  void adjust_pace();

  const Options& options_;
  bool thread_safe_;
  bool has_costs_;
  double cost_scale_;
  Cost max_cost_ = no_way;
  std::uint64_t max_states_;
  Cost depth_ = 0;
  std::uint64_t states_ = 0;

  Clock::time_point began_ = Clock::now();
  Clock::time_point paced_ = began_;
  std::int64_t pace_ = 16;
  std::int64_t until_poll_ = pace_;
  std::atomic<double> next_look_{0.005};
  std::mutex looking_;
  double next_report_ = 0.1;
};

}  // namespace fewest
