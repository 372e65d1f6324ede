#include "solver/runtime/budget.hpp"

#include <fewest/limits.hpp>

#include "solver/runtime/linux.hpp"

namespace fewest {
namespace {

/// Below this, a search does not pay for asking the kernel.
constexpr std::uint64_t trifle = 1 << 20;

std::atomic<std::uint64_t> claimed_by_all{0};

std::uint64_t less(std::uint64_t from, std::uint64_t part) { return from - std::min(from, part); }

}  // namespace

std::shared_ptr<MemoryBudget> make_process_budget(std::optional<std::uint64_t> bytes,
                                                  std::size_t processes) {
  return std::make_shared<MemoryBudget>(bytes, MemoryBudget::Covers::whole_process, processes);
}

std::uint64_t MemoryBudget::limit() {
  if (limit_ == unknown) {
    const std::uint64_t mine = less(os::private_memory(), less(claimed_by_all, claimed_));
    limit_ = mine + os::free_memory() / 5 * 4 / processes_;
  }
  return limit_;
}

void MemoryBudget::measure() {
  if (covers_ == Covers::buffers) return;
  const std::uint64_t claimed_before = claimed_by_all;
  const std::uint64_t resident = os::private_memory();
  // Another thread may free a buffer while the kernel is asked.
  std::uint64_t unclaimed = less(resident, std::max(claimed_before, claimed_by_all.load()));
  if (covers_ == Covers::growth_of_process) {
    if (unclaimed_before_ == unknown) unclaimed_before_ = unclaimed + claimed_;
    unclaimed = less(unclaimed, unclaimed_before_);
  }
  // In coarse steps, so that the threads' stacks and the allocator's whims decide no outcome.
  const std::uint64_t step = std::max(2 * trifle, limit() / 32);
  unclaimed_ = unclaimed / step * step;
}

bool MemoryBudget::would_fit(std::uint64_t bytes, unsigned leeway) {
  const auto fits = [&] {
    measure();
    const std::uint64_t held = claimed_ + unclaimed_;
    return bytes <= limit() && less(held + bytes, limit() / 16 * leeway) <= limit();
  };
  if (fits()) return true;
  if (unclaimed_ == 0) return false;
  os::return_freed_memory();
  return fits();
}

bool MemoryBudget::has_room(std::uint64_t bytes) {
  if (bytes < trifle && claimed_ + unclaimed_ + bytes < trifle) return true;
  if (bytes < trifle && claimed_ + unclaimed_ + bytes <= limit()) return true;
  return would_fit(bytes);
}

void MemoryBudget::claim(std::uint64_t bytes) {
  if (!has_room(bytes)) throw LimitReached(Limit::memory);
  claimed_ += bytes;
  claimed_by_all += bytes;
}

void MemoryBudget::release(std::uint64_t bytes) {
  claimed_ -= bytes;
  claimed_by_all -= bytes;
}

}  // namespace fewest
