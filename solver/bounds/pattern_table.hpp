// A pattern database: for each key of a pattern, its distance to the goals, in one byte.
#pragma once

#include "solver/runtime/context.hpp"

#include <map>

namespace fewest {

/// An entry is the number of a rung on a ladder of distances. While there are at most 255 different
/// distances, each has a rung; beyond that they share them, and an entry is rounded down.
struct PatternTable {
  PatternTable(const Pattern& pattern, Context& context);
  static std::uint64_t size_for(const Pattern& pattern);

  Buffer<std::uint8_t> entries;
  std::vector<Cost> ladder;  ///< In the pattern's cost units, and without a rung for the unreached.
};

class PatternCache {
 public:
  /// Null if there is no room for it, or if another search is at it and `wait` is not set.
  std::shared_ptr<const PatternTable> table(const Pattern& pattern, bool wait, Context& context);
  /// The states visited by all searches that would use the tables of this family.
  std::atomic<std::uint64_t>& work(const std::string& family);

 private:
  struct Slot {
    std::mutex building;
    std::shared_ptr<const PatternTable> table;
  };

  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
  std::map<std::string, std::atomic<std::uint64_t>> work_;
};

}  // namespace fewest
