// Turns a system's expressions into the evaluator's instructions on packed keys.
#pragma once

#include "puzzles/rules/machine/program.hpp"
#include "puzzles/rules/system.hpp"

namespace fewest::rules {

/// Where a variable is in the key. It is stored less the low end of its range.
struct Field {
  std::size_t offset;
  unsigned width;
  Integer low;
};

/// Makes a move in place, on keys that passed its guard. One of the two parts does nothing.
struct Effect {
  Edit edit;
  Routine routine;
};

struct Compiled {
  std::vector<Field> fields;
  Program program;
  Routine guards;  ///< Question `i` is whether move `i` applies.
  std::vector<Effect> effects;
  Routine allowed;
  Routine goal;
};

Compiled compile(const System& system);

}  // namespace fewest::rules
