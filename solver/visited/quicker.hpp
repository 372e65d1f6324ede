// Picks, by the clock, the quicker of two loops that give the same result. It is for where that
// depends on whether the processor can guess a branch, which no count would show.
#pragma once

#include <array>
#include <chrono>

namespace fewest {

class Quicker {
 public:
  /// Calls `loop(way)` with 0 or 1, for a job of that size.
  void run(std::size_t size, const auto& loop) {
    if (calls_ == interval_) begin_trial();
    const std::size_t call = calls_++;
    const bool is_trial = call < 2 * calls_on_trial;
    const std::size_t way = is_trial ? call / calls_on_trial : best_;
    const auto began = is_trial ? Clock::now() : Clock::time_point{};
    loop(way);
    if (!is_trial) return;
    // The least time is the one that no interruption or cold cache has spoiled.
    const std::chrono::duration<double> time = Clock::now() - began;
    least_[way] = std::min(least_[way], time.count() / static_cast<double>(size));
    best_ = least_[1] < least_[0] ? 1 : 0;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t calls_on_trial = 3, longest_interval = 512;
  static constexpr std::array<double, 2> untried{1, 1};

  void begin_trial() {
    calls_ = 0;
    interval_ = std::min(4 * interval_, longest_interval);
    least_ = untried;
  }

  std::size_t calls_ = 0, interval_ = 32, best_ = 0;
  std::array<double, 2> least_ = untried;  // seconds for each part of a job
};

}  // namespace fewest
