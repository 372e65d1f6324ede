// How much memory some work may use. Buffers claim theirs exactly. What else there is, such as a
// puzzle's own strings and vectors, shows only in the size of the process.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

namespace fewest {

class MemoryBudget {
 public:
  /// What counts besides the buffers.
  enum class Covers : std::uint8_t { buffers, growth_of_process, whole_process };

  /// Without a limit, `processes` share most of the memory that is free.
  MemoryBudget(std::optional<std::uint64_t> limit, Covers covers, std::size_t processes = 1)
      : limit_(limit.value_or(unknown)), covers_(covers), processes_(processes) {}

  std::uint64_t limit();
  bool has_room(std::uint64_t bytes);
  /// Looks at the process afresh. Returns whether so many more bytes would fit, `leeway` sixteenths
  /// of the limit allowed on top.
  bool would_fit(std::uint64_t bytes, unsigned leeway = 0);

  /// Throws `LimitReached` if there is no room.
  void claim(std::uint64_t bytes);
  void release(std::uint64_t bytes);

 private:
  static constexpr std::uint64_t unknown = ~std::uint64_t{0} - 1;  // no user names this one
  void measure();

  std::atomic<std::uint64_t> limit_;
  Covers covers_;
  std::size_t processes_;
  std::atomic<std::uint64_t> claimed_{0};
  std::atomic<std::uint64_t> unclaimed_{0};
  std::atomic<std::uint64_t> unclaimed_before_{unknown};
};

}  // namespace fewest
