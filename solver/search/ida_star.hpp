// IDA*: depth-first passes under a rising limit on cost plus bound, in almost no memory.
#pragma once

#include "solver/search/path_search.hpp"

namespace fewest {

std::unique_ptr<PathSearch> ida_star(const Problem& problem);

}  // namespace fewest
