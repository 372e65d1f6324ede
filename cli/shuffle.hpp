// Makes an instance by a random walk.
#pragma once

#include <fewest/model.hpp>

namespace fewest::cli {

/// The same puzzle, started `moves` random moves on. A seed gives the same walk on every machine.
ModelPtr shuffled(const Model& model, std::int64_t moves, std::uint64_t seed);

}  // namespace fewest::cli
