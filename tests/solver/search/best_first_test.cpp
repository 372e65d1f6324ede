#include "solver/search/nodes.hpp"
#include "tests/solver/random_graph.hpp"
#include "tests/solver/searching.hpp"

namespace fewest::test {
namespace {

TEST_CASE("nodes keep their costs when one needs more bits") {
  constexpr Cost edge = (Cost{1} << 31) - 1;
  for (const Cost large : {edge - 1, edge, edge + 1, 2 * edge + 1, no_way - 1}) {
    for (const bool is_bound : {false, true}) {
      Nodes nodes;
      nodes.add(std::array{Cost{7}, no_way, Cost{0}});
      nodes.open(0, 5, 2);
      nodes.add(std::array{is_bound ? large : 1});
      nodes.open(2, large, 0);
      nodes.close(2);
      CHECK(std::array{nodes.cost(0), nodes.cost(1), nodes.cost(2), nodes.cost(3)} ==
            std::array{Cost{5}, no_way, large, no_way});
      CHECK(std::array{nodes.bound(0), nodes.bound(1), nodes.bound(2), nodes.bound(3)} ==
            std::array{Cost{7}, no_way, Cost{0}, is_bound ? large : 1});
      CHECK((nodes.is_open(0) && !nodes.is_open(2) && !nodes.is_open(3) && nodes.parent(0) == 2));
    }
  }
}

TEST_CASE("batches that threads sift give the true costs, and one path") {
  for (std::uint64_t seed = 1; seed <= (sanitized ? 2U : 6U); ++seed) {
    const RandomGraph graph({.nodes = 40'000, .max_cost = 3, .key_bits = seed % 2 ? 64U : 150U},
                            seed);
    const ModelPtr model = seed % 2 ? adapt(InformedWalk{{&graph}}) : adapt(BareWalk<3>{&graph});
    const auto options = [&](int threads) {
      return Options{.algorithm = seed % 2 ? Algorithm::astar : Algorithm::dijkstra,
                     .visited = Visited::hash,
                     .threads = threads,
                     .self_check = false};
    };
    CHECK(optimum(*model, options(2)) == graph.optimum());
    CHECK(moves_of(*model, options(1)) == moves_of(*model, options(2)));
    CHECK(enumerate(*model, {.self_check = false}).layers == graph.layers());
  }
}

}  // namespace
}  // namespace fewest::test
