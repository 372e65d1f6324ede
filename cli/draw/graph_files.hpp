// The state graph in the formats that other programs read.
#pragma once

#include "cli/draw/state_graph.hpp"

namespace fewest::cli {

std::string dot_text(const StateGraph& graph, const Traits& traits);
std::string graphml_text(const StateGraph& graph, const Traits& traits);

}  // namespace fewest::cli
