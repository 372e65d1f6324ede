#include "solver/support/watch.hpp"

#include <fewest/cluster.hpp>

#include "solver/support/machine.hpp"

#include <fmt/format.h>

#include <cmath>

namespace fewest {
namespace {

std::atomic<std::uint64_t> claimed{0};
/// Resident bytes that nobody claimed: the input, and whatever a puzzle allocates.
std::atomic<std::uint64_t> unclaimed{0};

std::uint64_t measure_memory() {
  const std::uint64_t known_before = claimed;
  const std::uint64_t resident = private_memory();
  // Another thread may free its block while the kernel is asked.
  unclaimed = resident - std::min(resident, std::max(known_before, claimed.load()));
  return resident;
}

std::string in_binary_units(std::uint64_t bytes) {
  const auto megabytes = static_cast<double>(bytes) / 0x1p20;
  return megabytes < 1000 ? fmt::format("{:.3g} MB", megabytes)
                          : fmt::format("{:.3g} GB", megabytes / 1024);
}

thread_local Watch* guarding = nullptr;

void guard_growth(std::size_t more_bytes) {
  if (guarding == nullptr) return;
  guarding->poll();
  if (!guarding->has_room(more_bytes)) throw GaveUp(Limit::memory);
}

[[maybe_unused]] const auto installed_guard = growth_guard = guard_growth;

}  // namespace

Watch::Guard::Guard(Watch& watch) : outer_(std::exchange(guarding, &watch)) {}
Watch::Guard::~Guard() { guarding = outer_; }

Watch::Watch(const Options& options, const Traits& traits)
    : options_(options),
      thread_safe_(traits.thread_safe),
      has_costs_(traits.has_costs),
      cost_scale_(traits.has_costs ? static_cast<double>(traits.cost_scale) : 1),
      max_states_(options.max_states.value_or(~std::uint64_t{0})) {
  if (options.max_depth) {
    // A decimal such as 0.29 lands just below its whole number of units.
    const double units = std::floor(*options.max_depth * cost_scale_ * (1 + 0x1p-50));
    max_cost_ = units < 0x1p61 ? static_cast<Cost>(units) : no_way;
  }
}

std::uint64_t Watch::memory_limit() const {
  if (options_.max_memory) return *options_.max_memory;
  return default_memory_limit() /
         (options_.cluster != nullptr ? options_.cluster->ranks_here() : 1);
}

int Watch::threads() const {
  if (!thread_safe_) return 1;
  return options_.threads > 0 ? options_.threads : available_threads();
}

void Watch::poll() {
  if (options_.stop.stop_requested()) throw GaveUp(Limit::stopped);
  const std::chrono::duration<double> elapsed = Clock::now() - began_;
  if (options_.max_time && elapsed > *options_.max_time) throw GaveUp(Limit::time);
  if (elapsed.count() < next_look_.load(std::memory_order_relaxed)) return;

  const std::unique_lock lock(looking_, std::try_to_lock);
  if (!lock) return;
  next_look_ = elapsed.count() + 0.004;
  if (measure_memory() > memory_limit()) throw GaveUp(Limit::memory);
  if (options_.on_progress && elapsed.count() >= next_report_) {
    next_report_ = elapsed.count() + 0.1;
    options_.on_progress(report());
  }
}

void Watch::adjust_pace() {
  const Clock::time_point now = Clock::now();
  const bool quick = now - std::exchange(paced_, now) < std::chrono::microseconds(500);
  pace_ = std::clamp<std::int64_t>(quick ? pace_ * 4 : pace_ / 2, 1, 1 << 14);
  until_poll_ = pace_;
  poll();
}

bool Watch::has_room(std::uint64_t bytes) const {
  constexpr std::uint64_t trifle = 1 << 20;
  // A tiny search should not pay for asking the kernel.
  if (claimed + bytes < trifle) return true;
  if (bytes < trifle && claimed + unclaimed + bytes <= memory_limit()) return true;
  measure_memory();
  return claimed + unclaimed + bytes <= memory_limit();
}

void Watch::claim(std::size_t bytes) const {
  if (!has_room(bytes)) throw GaveUp(Limit::memory);
  claimed += bytes;
}

void Watch::release(std::size_t bytes) { claimed -= bytes; }

Stats Watch::report() const {
  Stats now = stats;
  now.states = states_;
  now.depth = static_cast<double>(depth_) / cost_scale_;
  now.seconds = std::chrono::duration<double>(Clock::now() - began_).count();
  return now;
}

std::string Watch::explain(Limit limit) const {
  const char* measure = has_costs_ ? "cost" : "depth";
  const std::string cause = [&]() -> std::string {
    switch (limit) {
      case Limit::depth:
        return fmt::format("reached the {} limit of {}", measure, options_.max_depth.value_or(0));
      case Limit::states:
        return fmt::format("reached the limit of {} states", max_states_);
      case Limit::time:
        return fmt::format("reached the time limit of {:g} s",
                           options_.max_time ? options_.max_time->count() : report().seconds);
      case Limit::memory:
        return "reached the memory limit of " + in_binary_units(memory_limit());
      case Limit::disk:
        return "ran out of disk space in " + options_.work_dir;
      default:
        return "interrupted";
    }
  }();
  return fmt::format("{}; complete to {} {:.10g}", cause, measure, report().depth);
}

}  // namespace fewest
