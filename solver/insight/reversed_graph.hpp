// The moves among a set of states, turned round, as a space that the searches can run on. It lets
// any puzzle be searched backwards. It costs 4 bytes a state and 4 a move, twice that while it is
// built, and 8 more for a move's cost.
#pragma once

#include "solver/runtime/workers.hpp"
#include "solver/visited/tables/key_index.hpp"

namespace fewest {

/// Its keys are the states' numbers, and then `outside()`. They are ordered as the states are.
class ReversedGraph final : public Space {
 public:
  ReversedGraph(const Space& space, KeyList states, Workers& workers);

  /// In the order of their numbers.
  Keys states() const { return states_.keys(); }
  KeyList numbers_of(Keys states) const;
  /// Stands for every state that is not in the set.
  Word outside() const { return states_.size(); }

  void expand(Keys from, KeyList& out) const override;
  void edges(Keys from, Edges& out) const override;
  void find_goals(Keys /*batch*/, KeyList& /*out*/) const override {}

 private:
  static constexpr std::size_t part_size = 1 << 18;

  struct Link {
    Id from, to;
  };
  /// The links into one part that one worker found, in any order.
  struct LinkBin {
    Buffer<Link> links;
    Buffer<Cost> costs;
  };
  /// The links into `part_size` nodes: few enough to be sorted in the cache.
  struct Part {
    Buffer<std::uint32_t> first;
    Buffer<Id> sources;
    Buffer<Cost> costs;
  };
  using LinkBins = std::vector<LinkBin>;

  void link(const Space& space, Keys states, Id first_number, LinkBins& bins) const;
  void sort_part(std::size_t number, std::vector<LinkBins>& bins_by_worker);

  KeyIndex states_;
  std::vector<Part> parts_;
};

}  // namespace fewest
