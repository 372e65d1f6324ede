#include <fewest/insight.hpp>

#include "tests/solver/insight/whole_space.hpp"
#include "tests/support.hpp"

#include <random>
#include <set>

namespace fewest::test {
namespace {

std::multiset<std::string> listed(const Model& model, const Options& options) {
  std::multiset<std::string> found;
  for_each_solution(model, options, [&](const std::vector<Choice>& steps, Cost, const Stats&) {
    std::string text = steps[0].next->name();
    for (std::size_t i = 1; i < steps.size(); ++i) text += ' ' + steps[i].notation;
    found.insert(text);
    return true;
  });
  return found;
}

void check_solutions(const Model& model, const std::vector<Algorithm>& algorithms) {
  const Whole whole(model);
  const auto expected = whole.solutions();
  for (const Algorithm algorithm : algorithms) {
    CAPTURE(name_of(algorithm));
    const Options options{.algorithm = algorithm, .self_check = false};
    const SolutionCount counted = count_solutions(model, options);
    REQUIRE(counted.count == (expected ? std::to_string(expected->size()) : "infinite"));
    REQUIRE(counted.status == (whole.optimum() == no_way ? Status::unsolvable : Status::solved));
    if (counted.status == Status::solved) {
      REQUIRE(counted.path.cost == whole.optimum());
      REQUIRE_NOTHROW(model.replay(counted.path));
    }
    if (expected) {
      REQUIRE(listed(model, options) == *expected);
    } else {
      REQUIRE_THROWS_AS(listed(model, options), Error);
    }
  }
}

TEST_CASE("every search counts and lists the solutions of random graphs") {
  for (unsigned seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const ModelPtr net = random_net(seed);
    check_solutions(*net, {Algorithm::automatic, Algorithm::dijkstra, Algorithm::idastar});
    if (!net->space().traits().has_costs)
      check_solutions(*net, {Algorithm::bfs, Algorithm::bidirectional});
  }
}

TEST_CASE("groups change neither counts nor analyses") {
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    std::string input = "16\n";
    for (int stone = 0; stone < 16; ++stone) input += std::to_string(2 + random() % 9) + ' ';
    input += "\n1 " + std::to_string(1 + random() % 16);
    CAPTURE(input);
    const ModelPtr stones = model_of("stones", {}, input);
    check_solutions(*stones, {Algorithm::automatic});
    check_analysis(*stones);
    check_analysis(*stones, 1);
  }
}

TEST_CASE("long moves change no count") {
  const std::string rows = "11111\n11011\n11111\n11111\n";
  check_solutions(*model_of("maze", {}, rows), {Algorithm::automatic, Algorithm::astar});
  check_solutions(*model_of("maze", {{"diagonal", ""}}, rows),
                  {Algorithm::automatic, Algorithm::dijkstra});
}

TEST_CASE("counts match known numbers") {
  CHECK(count_solutions(*model_of("river")).count == "4");
  CHECK(count_solutions(*model_of("hanoi", {{"discs", "8"}})).count == "1");
  // 78 choose 39
  CHECK(count_solutions(*model_of("maze", {}, open_maze(40))).count == "27217014869199032015600");
  const ModelPtr hardest = model_of("tiles", {}, "8 6 7\n2 5 4\n3 0 1\n");
  for (const Algorithm algorithm : {Algorithm::bfs, Algorithm::bidirectional, Algorithm::astar}) {
    CHECK(count_solutions(*hardest, {.algorithm = algorithm}).count == "40");
  }
}

TEST_CASE("limits hold for counting and analysing") {
  const ModelPtr hanoi = model_of("hanoi", {{"discs", "6"}});
  CHECK(count_solutions(*hanoi, {.max_depth = 62}).limit == Limit::depth);
  CHECK(count_solutions(*hanoi, {.max_states = 50}).limit == Limit::states);
  const Analysis cut = analyse(*hanoi, {.max_states = 50});
  CHECK(cut.limit == Limit::states);
  CHECK(cut.dead_ends == 0);
  CHECK(cut.undecided == cut.stats.states);
}

}  // namespace
}  // namespace fewest::test
