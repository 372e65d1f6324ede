// Breadth-first search from the starts and from the goals, until the two frontiers meet. While
// they have not met, no path is as short as their depths together; so the first meeting is optimal.
#pragma once

#include "solver/search/path_search.hpp"
#include "solver/views/views.hpp"
#include "solver/visited/layers.hpp"
#include "solver/visited/tables/key_filter.hpp"

namespace fewest {

class Bidirectional final : public PathSearch {
  Problem problem_;
  Backward turned_;

 public:
  explicit Bidirectional(const Problem& problem);

  bool step() override;
  /// A step that traces no path. Returns false once the sides have `met`, or one has ended.
  bool grow();

  Layers forward, backward;
  KeyList met;  ///< Every state that both of the newest layers hold.

 private:
  std::uint64_t states() const { return forward.states() + backward.states(); }
  Cost length() const { return static_cast<Cost>(forward.depth() + backward.depth()); }
  void take_turn(Layers& growing, Layers& resting);
  bool have_met();

  Layers* growing_ = nullptr;
  Layers* resting_ = nullptr;
  KeyList far_frontier_;
  std::optional<KeyFilter> in_far_frontier_;
};

}  // namespace fewest
