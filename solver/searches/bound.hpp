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
  /// Adds to the work of all searches that share these tables, and upgrades as far as that total
  /// warrants. It does not wait for a table that another search is building.
  void upgrade_for_shared_work(std::uint64_t states);

 private:
  struct Term {
    std::unique_ptr<Pattern> pattern;
    std::shared_ptr<const Block> table;
  };
  bool upgrade(bool wait);

  const Problem& problem_;
  std::shared_ptr<PatternCache> cache_;
  std::string family_;
  unsigned entry_bits_ = 12;  // tables have at most 2^entry_bits_ entries; at first there are none
  bool exhausted_;
  std::vector<std::vector<Term>> sums_;
};

}  // namespace fewest
