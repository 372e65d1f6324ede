// What `explore --analyse` adds to a result.
#pragma once

#include <fewest/insight.hpp>

#include "cli/json.hpp"

namespace fewest::cli {

void print_analysis(Output& out, const Model& model, const Analysis& analysis);
void print_analysis(Json& json, const Model& model, const Analysis& analysis);

}  // namespace fewest::cli
