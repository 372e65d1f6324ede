// The options that steer and limit a search, from their text.
#pragma once

#include <fewest/definition.hpp>
#include <fewest/search.hpp>

namespace fewest::cli {

Options search_options(const Request& given);

}  // namespace fewest::cli
