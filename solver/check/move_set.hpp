// Where a state's moves lead and at what least cost, whatever their order or number.
#pragma once

#include <fewest/keys.hpp>

#include "solver/visited/tables/hashing.hpp"

#include <vector>

namespace fewest {

/// A checksum of the moves out of the one state in `edges`.
inline Word digest(const Edges& edges, std::size_t words) {
  const Keys targets = edges.targets.keys(words);
  std::vector<std::pair<Word, Cost>> moves(targets.count);
  for (std::size_t i = 0; i < targets.count; ++i) {
    moves[i] = {Width<0>{words}.hash(targets[i]), edges.cost(i)};
  }
  std::ranges::sort(moves);
  Word sum = 0;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (i > 0 && moves[i].first == moves[i - 1].first) continue;
    sum += mix(moves[i].first ^ mix(static_cast<Word>(moves[i].second) + 1));
  }
  return sum;
}

/// The least cost of a move in `edges` that leads to `key`, or `no_way`.
inline Cost cost_to(const Edges& edges, const Word* key, std::size_t words) {
  const Keys targets = edges.targets.keys(words);
  Cost least = no_way;
  for (std::size_t i = 0; i < targets.count; ++i) {
    if (same_key(targets[i], key, words)) least = std::min(least, edges.cost(i));
  }
  return least;
}

}  // namespace fewest
