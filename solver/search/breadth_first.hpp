// The fewest moves, by building layers until one holds a goal.
#pragma once

#include "solver/search/path_search.hpp"
#include "solver/visited/layers.hpp"

namespace fewest {

class BreadthFirst final : public PathSearch {
 public:
  explicit BreadthFirst(const Problem& problem)
      : layers(problem.space, problem.starts, Keep::all, problem.context, Disk::if_asked),
        problem_(problem) {}

  bool step() override;
  /// A step that traces no path. Returns false once there are `goals`, or the space has ended.
  bool grow();

  Layers layers;
  KeyList goals;  ///< Those of the newest layer.

 private:
  Problem problem_;
};

}  // namespace fewest
