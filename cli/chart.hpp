// A bar chart of how many states lie at each distance.
#pragma once

#include <fewest/space.hpp>

#include "cli/output.hpp"

#include <span>

namespace fewest::cli {

/// `distances` is empty where they are 0, 1, 2 and so on. A long chart joins neighbouring rows.
void print_chart(Output& out, std::string_view label, std::span<const std::uint64_t> counts,
                 std::span<const Cost> distances, const Traits& traits);

}  // namespace fewest::cli
