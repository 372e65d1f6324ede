// Picks, from a stream of states, those that have a move into a given set. That takes the place of
// a way back: it needs no hashing, and few batches hit.
#pragma once

#include "solver/visited/tables/key_filter.hpp"

#include <mutex>

namespace fewest {

class ParentFilter {
 public:
  /// `children` must outlive it, and hold none of the states that it is asked about.
  ParentFilter(const Space& space, Keys children) : space_(space), children_(children) {}

  /// Appends the parents in `batch`, in its order. Several threads may call it.
  void pick(Keys batch, KeyList& out) const;

 private:
  bool leads_to_child(Keys states) const;
  bool is_parent_by_group(Keys state) const;
  void pick_by_edges(Keys states, KeyList& out) const;

  const Space& space_;
  KeyFilter children_;
  mutable std::mutex mutex_;
  mutable KeyIndex groups_{1};
  mutable std::vector<std::optional<bool>> verdicts_;  // of each group, once it was asked about
};

}  // namespace fewest
