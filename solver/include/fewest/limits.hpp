// Holding work other than a search to the limits on time and memory, and to a stop token.
#pragma once

#include <fewest/options.hpp>

namespace fewest {

/// Thrown from wherever work meets a limit, and caught where that work began. It is a `bad_alloc`
/// so that any allocation may throw it.
struct LimitReached : std::bad_alloc {
  explicit LimitReached(Limit which) : limit(which) {}
  Limit limit;
};

/// Runs `work` with the options' limits in force on this thread. Returns the outcome if it met one.
/// The work may put off its own deadline by changing `max_time`.
std::optional<Outcome> within_limits(const Options& options, Visitor<> work);

/// For a program's own `operator new`: `malloc` with a checkpoint. That holds code
/// which never calls one, a library's parser for example. It lets the others have their turn first.
void* allocate_within_limits(std::size_t bytes);

/// One budget for all of this process's memory. The default is most of what is free, divided among
/// the `processes` of a machine.
std::shared_ptr<MemoryBudget> make_process_budget(std::optional<std::uint64_t> bytes,
                                                  std::size_t processes = 1);

/// The process's resident memory, in bytes.
std::uint64_t resident_memory();

/// The cores that this process may use.
int available_threads();

/// Calls `work(worker)` for each worker, side by side, and the first on this thread. Another may be
/// left out if that one ends before it has begun. The first exception is thrown here.
void run_side_by_side(std::size_t workers, Visitor<std::size_t> work);

/// Tunes the allocator for a program that runs many small searches.
void keep_freed_memory();

}  // namespace fewest
