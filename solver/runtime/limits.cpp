#include "solver/runtime/limits.hpp"

#include <fewest/text.hpp>

#include "solver/runtime/linux.hpp"

#include <cmath>

namespace fewest {
namespace {

// In seconds.
constexpr double between_looks = 0.004;  // at the size of the process, which takes microseconds
constexpr double between_ticks = 0.1;
constexpr double lenient_grace = 0.05;
constexpr double finishing_grace = 1;

std::shared_ptr<MemoryBudget> budget_for(const Options& options, MemoryBudget::Covers covers) {
  if (options.max_memory) return std::make_shared<MemoryBudget>(options.max_memory, covers);
  static const auto whole_machine = make_process_budget(std::nullopt);
  return whole_machine;
}

std::string in_binary_units(std::uint64_t bytes) {
  const bool is_large = bytes >= std::uint64_t{1} << 30;
  const double units = static_cast<double>(bytes) / (is_large ? 0x1p30 : 0x1p20);
  return to_decimal(std::round(units * 10) / 10) + (is_large ? " GB" : " MB");
}

}  // namespace

constinit thread_local Limits::OnThread Limits::here{};

Limits::Limits(const Options& options, MemoryBudget::Covers covers)
    : options_(options),
      own_memory_(options.memory ? nullptr : budget_for(options, covers)),
      head_start_(std::chrono::duration<double>(began_ - since()).count()) {}

/// Returns `seconds()`.
double Limits::require_time(double grace) {
  const double now = seconds();
  if (options_.stop.stop_requested()) {
    if (stop_seen_ < 0) stop_seen_ = now;
    const double wait = finishing_ ? finishing_grace : grace;
    if (wait == 0 || now >= stop_seen_ + wait) throw LimitReached(Limit::stopped);
  }
  if (options_.max_time && !finishing_ && head_start_ + now > options_.max_time->count() + grace) {
    throw LimitReached(Limit::time);
  }
  return now;
}

void Limits::poll() {
  const double now = require_time(0);
  if (now < last_look_.load(std::memory_order_relaxed) + between_looks) return;
  const std::unique_lock lock(ticking_, std::try_to_lock);
  if (!lock) return;
  last_look_ = now;
  if (!memory_->would_fit(0)) throw LimitReached(Limit::memory);
  if (on_tick && now >= last_tick_ + between_ticks) {
    last_tick_ = now;
    const Scope unlimited(nullptr);
    on_tick();
  }
}

void Limits::poll_leniently(std::size_t bytes) {
  thread_local double last_look = 0;
  const double now = require_time(lenient_grace);
  if (bytes < 1 << 20 && std::abs(now - last_look) < between_looks / 4) return;
  last_look = now;
  if (!memory_->would_fit(bytes, 1)) throw LimitReached(Limit::memory);
}

void Limits::adjust_pace() {
  constexpr std::int64_t slowest = 1 << 14;
  const Clock::time_point now = Clock::now();
  const bool quick = now - std::exchange(here.paced, now) < std::chrono::microseconds(500);
  here.until_poll = here.pace =
      std::clamp<std::int64_t>(quick ? here.pace * 4 : here.pace / 2, 1, slowest);
  fewest::poll();
}

std::string Limits::explain(Limit limit) const {
  const auto number = [](const auto& known) { return to_decimal(static_cast<double>(known)); };
  switch (limit) {
    case Limit::states:
      return "reached the limit of " + number(options_.max_states.value_or(0)) + " states";
    case Limit::time:
      return "reached the time limit of " +
             number(std::round((options_.max_time ? options_.max_time->count() : seconds()) * 1e6) /
                    1e6) +
             " s";
    case Limit::memory:
      return "reached the memory limit of " + in_binary_units(memory_->limit());
    case Limit::disk:
      return "ran out of disk space in " + options_.work_dir;
    default:
      return "interrupted";
  }
}

void checkpoint(std::size_t work) { pace(work); }

void* allocate_within_limits(std::size_t bytes) {
  constexpr std::size_t between_polls = 1 << 18;
  static constinit thread_local std::size_t allocated = 0;
  allocated += bytes + sizeof(std::max_align_t);
  if (allocated >= between_polls) {
    allocated = 0;
    Limits* const limits = Limits::in_force();
    if (limits != nullptr && std::uncaught_exceptions() == 0) limits->poll_leniently(bytes);
  }
  void* const block = std::malloc(bytes > 0 ? bytes : 1);
  if (block == nullptr) throw std::bad_alloc();
  // A fault for each small page can take longer than what a reader then does with it.
  if (bytes >= os::worth_huge_pages) os::ask_for_huge_pages(block, bytes);
  return block;
}

std::optional<Outcome> within_limits(const Options& options, Visitor<> work) {
  Limits limits(options, MemoryBudget::Covers::growth_of_process);
  try {
    const Limits::Scope scope(&limits);
    work();
    return std::nullopt;
  } catch (const std::bad_alloc& failure) {
    Outcome outcome{Status::limit, limit_of(failure), limits.explain(limit_of(failure))};
    outcome.stats.seconds = limits.seconds();
    return outcome;
  }
}

}  // namespace fewest
