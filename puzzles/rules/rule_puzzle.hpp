// A system behind the State interface, like any other puzzle.
#pragma once

#include "puzzles/rules/rule_space.hpp"

namespace fewest::rules {

ModelPtr make_model(std::shared_ptr<const RuleSpace> space, std::vector<Values> starts);

}  // namespace fewest::rules
