// A lower bound on the cost to a goal: the puzzle's own, or that of its pattern databases.
// A table costs one byte for each key of its pattern.
#pragma once

#include "solver/searches/searches.hpp"
#include "solver/support/memory.hpp"

namespace fewest {

class Bound {
 public:
  /// Starts with the puzzle's own bound, or with 0 if it has none.
  explicit Bound(const Problem& problem);

  /// The bound is the largest of its parts. A search that stops at the first part that is too
  /// large saves the look-ups of the rest.
  std::size_t parts() const { return std::max<std::size_t>(sums_.size(), 1); }
  void evaluate(std::size_t part, Keys batch, Cost* out) const;
  void evaluate(Keys batch, Cost* out) const;
  bool has_tables() const { return !sums_.empty(); }

  /// How many states a search should visit before larger tables are worth building.
  std::uint64_t work_before_upgrade() const;
  /// Switches to the next larger tables, and builds those that the cache lacks.
  void upgrade();
  /// Makes this search count its work together with others that would use the same tables.
  void join_family();
  /// Adds to the work of all searches that share these tables, and says whether that total calls
  /// for an upgrade. Any thread may call it.
  bool share_work(std::uint64_t states) const {
    return shared_work_ != nullptr && (*shared_work_ += states) >= work_before_upgrade();
  }

 private:
  struct Term {
    std::unique_ptr<Pattern> pattern;
    std::shared_ptr<const Block> table;
  };
  void build(const Pattern& pattern, bool wait, std::shared_ptr<const Block>& table);

  const Problem& problem_;
  std::shared_ptr<PatternCache> cache_;
  std::atomic<std::uint64_t>* shared_work_ = nullptr;
  unsigned entry_bits_ = 12;  // tables have at most 2^entry_bits_ entries; at first there are none
  bool exhausted_;
  std::vector<std::vector<Term>> sums_;
};

}  // namespace fewest
