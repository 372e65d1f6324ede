#include "cli/shuffle.hpp"

#include <random>

namespace fewest::cli {

ModelPtr shuffled(const Model& model, std::int64_t moves, std::uint64_t seed) {
  const std::size_t words = model.space().traits().words();
  std::mt19937_64 random(seed);
  PositionPtr position = model.starts().at(0);
  KeyList came_from;
  position->key(came_from);
  Edges edges;
  for (std::int64_t move = 0; move < moves; ++move) {
    std::vector<PositionPtr> next;
    position->edges(edges, &next);
    if (next.empty()) break;
    // Undoing the last move would waste two, so that is kept for a dead end.
    std::vector<PositionPtr> onward;
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (!std::equal(came_from.begin(), came_from.end(), edges.targets.keys(words)[i])) {
        onward.push_back(next[i]);
      }
    }
    if (!onward.empty()) next = std::move(onward);
    came_from.clear();
    position->key(came_from);
    position = next[random() % next.size()];
  }
  return model.starting_at(*position);
}

}  // namespace fewest::cli
