// Tests a puzzle's members against each other, so that a slip in one cannot become a wrong answer.
#pragma once

#include <fewest/search.hpp>

namespace fewest {

/// The cheap checks, on the first few thousand states. Throws `Error` for the first fault.
void require_sound_beginning(const Model& model, const Options& options);

}  // namespace fewest
