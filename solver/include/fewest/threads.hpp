// Running work on the threads that the searches use.
#pragma once

#include <fewest/model.hpp>

namespace fewest {

/// Calls `work(lane)` for each lane, side by side, and lane 0 on this thread. The first exception
/// is thrown here.
void run_side_by_side(std::size_t lanes, Visitor<std::size_t> work);

}  // namespace fewest
