// One step of a random walk.
#pragma once

#include <fewest/position.hpp>

namespace fewest {

/// Where one of the moves that `is_wanted` leads; null if there is none. It draws one number, by
/// which a seed gives the same walk on every machine.
PositionPtr random_move(const Position& from, auto& random, const auto& is_wanted) {
  thread_local std::vector<std::size_t> wanted;
  wanted.clear();
  std::size_t number = 0;
  from.for_each_move([&](const LegalMove& move) {
    if (is_wanted(move)) wanted.push_back(number);
    ++number;
  });
  if (wanted.empty()) return nullptr;
  std::size_t before_it = wanted[random() % wanted.size()];
  PositionPtr next;
  from.for_each_move([&](const LegalMove& move) {
    if (before_it-- == 0) next = move.next();
  });
  return next;
}

}  // namespace fewest
