// Where buffers get their memory, and whose budget it comes from.
#include <fewest/puzzle.hpp>

#include "solver/runtime/limits.hpp"
#include "solver/runtime/linux.hpp"

#include <unordered_map>

namespace fewest::detail {
namespace {

/// Smaller blocks are too few to matter to a budget.
constexpr std::size_t least_counted = 1 << 14;
/// Below this, `malloc` is quicker, as it reuses memory from one tiny search to the next.
constexpr std::size_t least_mapped = os::huge_page / 2;
constexpr std::size_t any_page = 1 << 16;  // a multiple of every small page size
/// From this limit on, a buffer can afford to grow by whole huge pages.
constexpr std::uint64_t roomy_limit = 128 * os::huge_page;

/// The budget that each counted block is claimed from. A buffer may outlive its search.
class Owners {
 public:
  void add(void* block, std::shared_ptr<MemoryBudget> budget) {
    const Limits::Scope unlimited(nullptr);
    const std::lock_guard lock(mutex_);
    budgets_[block] = std::move(budget);
  }
  std::shared_ptr<MemoryBudget> take(void* block) {
    const std::lock_guard lock(mutex_);
    const auto found = budgets_.extract(block);
    return found ? std::move(found.mapped()) : nullptr;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<void*, std::shared_ptr<MemoryBudget>> budgets_;
};

Owners& owners() {
  static auto& all = *new Owners;  // buffers are still freed while the program ends
  return all;
}

std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

/// Returns null, and leaves the old block alone, if there is no memory.
void* move_block(void* old, std::size_t old_bytes, std::size_t bytes) {
  if (bytes < least_mapped) {
    auto* moved = static_cast<char*>(std::realloc(old, bytes));
    if (moved != nullptr) std::memset(moved + old_bytes, 0, bytes - old_bytes);
    return moved;
  }
  if (old_bytes >= least_mapped) return os::map_pages(bytes, old, old_bytes);
  void* fresh = os::map_pages(bytes, nullptr, 0);
  if (fresh != nullptr && old != nullptr) {
    std::memcpy(fresh, old, old_bytes);
    std::free(old);
  }
  return fresh;
}

}  // namespace

std::size_t next_size(std::size_t held, std::size_t needed) {
  constexpr std::size_t smallest = 512;
  const std::size_t more = held < least_counted ? 3 * held : held < least_mapped ? held : held / 4;
  return std::max({needed, held + more, smallest});
}

void* reallocate(void* old, std::size_t old_bytes, std::size_t& bytes) {
  Limits* const limits = bytes >= least_counted ? Limits::in_force() : nullptr;
  const std::shared_ptr<MemoryBudget> budget = limits != nullptr ? limits->memory() : nullptr;
  if (bytes >= least_mapped) {
    poll();  // one state may have a billion moves
    // A block that grows by parts of a huge page gets small pages, at a fault for each.
    const bool is_nearly_whole = round_up(bytes, os::huge_page) - bytes < bytes / 8;
    const bool keeps_growing = old != nullptr && bytes >= os::huge_page;
    const bool is_roomy =
        (keeps_growing || is_nearly_whole) && (!budget || budget->limit() >= roomy_limit);
    bytes = round_up(bytes, is_roomy ? os::huge_page : any_page);
  }
  const auto owner = old_bytes >= least_counted ? owners().take(old) : nullptr;
  const std::size_t claimed = owner == budget ? old_bytes : 0;
  void* moved = nullptr;
  try {
    if (budget) budget->claim(bytes - claimed);
    moved = move_block(old, old_bytes, bytes);
    if (moved == nullptr && budget) budget->release(bytes - claimed);
    if (moved == nullptr) throw std::bad_alloc();
  } catch (...) {
    if (owner) owners().add(old, owner);
    throw;
  }
  if (owner && owner != budget) owner->release(old_bytes);
  if (budget) owners().add(moved, budget);
  return moved;
}

void release(void* block, std::size_t bytes) noexcept {
  const auto owner = bytes >= least_counted ? owners().take(block) : nullptr;
  if (bytes >= least_mapped) {
    os::unmap_pages(block, bytes);
  } else {
    std::free(block);
  }
  if (owner) owner->release(bytes);
}

void* Arena::take_bytes(std::size_t bytes) {
  constexpr std::size_t line = 64;
  const std::lock_guard lock(mutex_);
  if (std::align(line, bytes, next_, left_) == nullptr) {
    std::size_t size =
        std::max(bytes + line, std::clamp(total_, least_counted / 2, 4 * os::huge_page));
    if (size >= os::huge_page) size = round_up(size, os::huge_page);
    next_ = blocks_.emplace_back(size).data();
    total_ += left_ = size;
    std::align(line, bytes, next_, left_);
  }
  left_ -= bytes;
  return std::exchange(next_, static_cast<char*>(next_) + bytes);
}

}  // namespace fewest::detail
