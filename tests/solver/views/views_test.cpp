#include "solver/views/views.hpp"
#include "tests/solver/random_graph.hpp"
#include "tests/support.hpp"

namespace fewest::test {
namespace {

TEST_CASE("a view has the facets of its space, and turning twice turns back") {
  const RandomGraph graph({.nodes = 30, .max_cost = 5, .dense = true}, 1);
  const ModelPtr model = adapt(InformedWalk{{&graph}});
  const Backward turned(model->space());
  const Backward again(static_cast<const Space&>(turned));
  CHECK((again.bounds.own && again.numbering && again.way_back.goal_states));
  const KeyList starts = model->start_keys();
  Edges real, seen;
  model->space().edges(starts.keys(1), real);
  again.edges(starts.keys(1), seen);
  CHECK(std::ranges::equal(real.targets, seen.targets));
  CHECK(std::ranges::equal(real.costs, seen.costs));
}

TEST_CASE("one long move may have more steps than are played at a time") {
  const std::string corridor = 'S' + std::string(9'998, '.') + 'G';
  const ModelPtr maze = model_of("maze", {}, corridor + '\n' + std::string(10'000, '#'));
  const Solution solution =
      find_path(*maze, {.algorithm = Algorithm::dijkstra, .self_check = false});
  CHECK(solution.path.size() == 2);
  CHECK(maze->replay(solution.path).text == std::string(9'999, 'R'));
}

}  // namespace
}  // namespace fewest::test
