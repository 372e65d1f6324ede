#include <fewest/insight.hpp>
#include <fewest/puzzle.hpp>

#include "tests/solver/insight/whole_space.hpp"
#include "tests/support.hpp"

namespace fewest::test {
namespace {

TEST_CASE("random graphs are analysed, whole and cut") {
  for (unsigned seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const ModelPtr net = random_net(seed);
    check_analysis(*net);
    check_analysis(*net, seed % 4);
  }
}

TEST_CASE("a deep chain of groups is analysed") {
  Net chain{false, false, 2, 1, {}, {0}, {30}, std::vector<int>(32)};
  for (Net::State node = 0; node < 31; ++node) chain.arcs.push_back({node, node + 1, 1});
  check_analysis(*adapt(GroupedNet{chain}));
}

TEST_CASE("a reversed graph of many parts agrees with reversible moves") {
  // The depth limit hides that the space is whole, so its moves are stored and turned round.
  const ModelPtr maze = model_of("maze", {}, open_maze(520));
  const Analysis in_place = analyse(*maze);
  const Analysis stored = analyse(*maze, {.threads = 2, .max_depth = 1038});
  CHECK_FALSE(stored.complete);
  CHECK(stored.hardest_length == 1038);
  CHECK(stored.to_goal == in_place.to_goal);
  CHECK(stored.hardest == in_place.hardest);
}

}  // namespace
}  // namespace fewest::test
