// How far each cell of a backdrop is from the start, for a puzzle whose states are places.
#pragma once

#include <fewest/search.hpp>

namespace fewest::cli {

class DistanceMap {
 public:
  DistanceMap(const Model& model, const Backdrop& backdrop);

  /// Takes the states of `enumerate`, nearest first.
  void add(Keys states, Cost distance);
  /// From 0 at the start to 1 at the farthest cell; nothing for a target or a cell not reached.
  std::optional<float> heat(int row, int col) const;

 private:
  /// Negative if the cell was not reached, or lies off the backdrop.
  float distance(int row, int col) const;
  std::size_t offset(int row, int col) const;
  bool is_inside(int row, int col) const;

  const Model& model_;
  const Backdrop& backdrop_;
  std::vector<float> distances_;
  float farthest_ = 0;
  bool thin_walls_ = true;  // so far, every place has a cell for a wall on each side
};

/// The map as a PNG image: each cell coloured by its distance, and on top the `path`, which runs
/// from the start to a goal or holds just the start.
std::string heat_map_png(const Backdrop& backdrop, const DistanceMap& distances,
                         const std::vector<Place>& path);

/// Where the position is on the backdrop, if the puzzle's states are places.
std::optional<Place> place_of(const Model& model, const Position& position);

}  // namespace fewest::cli
