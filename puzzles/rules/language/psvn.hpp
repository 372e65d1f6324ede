// The second reader: PSVN, whose rules rewrite a vector of values.
#pragma once

#include "puzzles/rules/system.hpp"

namespace fewest::rules {

System read_psvn(Source source);

/// The start states in `input`: one, or else one a line.
std::vector<std::string_view> psvn_states(const System& system, const Source& input);

/// Reads one of them.
Values read_psvn_state(const System& system, const Source& input, std::string_view state);

}  // namespace fewest::rules
