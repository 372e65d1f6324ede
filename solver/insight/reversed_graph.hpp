// The moves among a set of states, turned round, as a space that the searches can run on. It lets
// any puzzle be searched backwards. It costs 4 bytes a state and 4 a move, twice that while it is
// built, and 8 more for a move's cost.
#pragma once

#include "solver/insight/numbering.hpp"
#include "solver/searches/searches.hpp"

namespace fewest {

/// Its keys are the states' numbers, then `outside()`, then one for each successor group.
class ReversedGraph final : public Space {
 public:
  ReversedGraph(const Problem& problem, const Numbering& states);

  /// Stands for every state that is not in the set.
  Word outside() const { return states_.keys().count; }
  /// With groups a move takes two steps, by way of its group; that stores a shared move once.
  std::size_t steps_per_move() const { return in_groups_ ? 2 : 1; }

  void expand(Keys from, KeyList& out) const override;
  void edges(Keys from, Edges& out) const override;
  void find_goals(Keys /*batch*/, KeyList& /*out*/) const override {}

 private:
  static constexpr std::size_t part_size = 1 << 18;

  struct Link {
    Id from, to;
  };
  /// The links into one part that one lane found, in any order.
  struct Bin {
    Array<Link> links;
    Array<Cost> costs;
  };
  /// The links into `part_size` nodes: few enough to be sorted in the cache.
  struct Part {
    Array<std::uint32_t> first;
    Array<Id> sources;
    Array<Cost> costs;
  };
  using Bins = std::vector<Bin>;

  Bins& open(Bins& bins) const;
  void link_groups(std::vector<Bins>& bins_by_lane);
  void link(Keys states, const auto& node_of, std::vector<Bins>& bins_by_lane) const;
  void sort_part(std::size_t number, std::vector<Bins>& bins_by_lane);

  const Problem& problem_;
  const Numbering& states_;
  Watch& watch_;
  bool in_groups_;
  std::vector<Part> parts_;
};

}  // namespace fewest
