// A map as a PNG image: each cell coloured by its distance from the start, and the path on top.
#pragma once

#include "cli/draw/distance_map.hpp"

namespace fewest::cli {

/// `path` runs from the start to a goal, or holds just the start.
std::string heat_map_png(const Backdrop& backdrop, const DistanceMap& distances,
                         const std::vector<Place>& path);

}  // namespace fewest::cli
