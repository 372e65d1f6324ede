// The distance to a goal of every state in some part of a space.
#pragma once

#include <fewest/search.hpp>

#include "solver/visited/tables/key_index.hpp"

namespace fewest {

class GoalTable {
 public:
  /// Where the space can be searched from its goals, the table is for all of it, and otherwise for
  /// what `from` leads to. Null if that is more states, or meets a limit.
  static std::unique_ptr<GoalTable> fill(const Model& from, const Options& options,
                                         std::uint64_t most_states);
  /// While it is filled.
  static std::uint64_t bytes_per_state(const Traits& traits) { return 32 + 24 * traits.words(); }

  explicit GoalTable(const Space& space) : space_(space), states_(space) {}

  std::size_t size() const { return states_.size(); }
  /// `no_way` at a dead end, and nothing for a state outside the table.
  std::optional<Cost> distance(const Word* key) const;
  /// Brings their entries into the cache, all at once.
  void prefetch(Keys keys) const {
    thread_local Buffer<Id> unused;
    states_.find(keys, unused);
  }
  /// From a state that has a distance, the first best move each time. Nothing if that is a free
  /// move, since those may go round in a circle.
  std::optional<Path> path_from(const Word* key, Cost distance) const;

 private:
  struct Layer {
    std::size_t end;
    Cost distance;
  };

  void add(Keys batch, Cost distance);
  void fill_from_goals(const Options& options, std::uint64_t most_states, Outcome& outcome);
  void fill_from_starts(const Model& from, const Options& options, std::uint64_t most_states,
                        Outcome& outcome);
  Cost distance_of(Id id) const;

  const Space& space_;
  KeyList arriving_;
  KeyIndex states_;  // the nearest first, and dead ends last
  std::vector<Layer> layers_;
  bool has_whole_space_ = space_.can_start_from_goals();
};

}  // namespace fewest
