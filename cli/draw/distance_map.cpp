#include "cli/draw/distance_map.hpp"

namespace fewest::cli {

DistanceMap::DistanceMap(const Model& model, const Backdrop& backdrop)
    : model_(model), backdrop_(backdrop), distances_(backdrop.cells.size(), -1) {}

bool DistanceMap::is_inside(int row, int col) const {
  return row >= 0 && row < backdrop_.rows && col >= 0 && col < backdrop_.cols;
}

std::size_t DistanceMap::offset(int row, int col) const {
  return static_cast<std::size_t>(std::int64_t{row} * backdrop_.cols + col);
}

float DistanceMap::distance(int row, int col) const {
  return is_inside(row, col) ? distances_[offset(row, col)] : -1;
}

void DistanceMap::add(Keys states, Cost distance) {
  for (std::size_t i = 0; i < states.count; ++i) {
    const std::optional<Place> place = model_.looks().place(states[i]);
    if (!place) return;
    const auto [row, col] = *place;
    if (!is_inside(row, col) || distances_[offset(row, col)] >= 0) continue;
    distances_[offset(row, col)] = farthest_ = static_cast<float>(distance);
    thin_walls_ &= row % 2 != 0 && col % 2 != 0;
  }
}

std::optional<float> DistanceMap::heat(int row, int col) const {
  if (backdrop_.at(row, col) == Ground::target) return std::nullopt;
  float found = distance(row, col);
  // A gap in a thin wall is no state, and takes the heat of the cells that it joins.
  if (found < 0 && thin_walls_ && backdrop_.at(row, col) == Ground::floor) {
    found = std::max({distance(row - 1, col), distance(row + 1, col), distance(row, col - 1),
                      distance(row, col + 1)});
  }
  if (found < 0) return std::nullopt;
  return found == 0 ? 0 : found / farthest_;
}

std::optional<Place> place_of(const Model& model, const Position& position) {
  KeyList key;
  position.key(key);
  return model.looks().place(key.data());
}

}  // namespace fewest::cli
