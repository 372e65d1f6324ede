// The checks that every search of a user's puzzle makes by itself.
#pragma once

#include <fewest/search.hpp>

namespace fewest {

/// How far the search will go. The checks call the puzzle on no state much beyond that.
enum class Reach : std::uint8_t { first_goal, everywhere };

/// Tests the first few thousand states, and throws `Error` for a fault.
void require_sound_beginning(const Model& model, const Options& options, Reach reach);

}  // namespace fewest
