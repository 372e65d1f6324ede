#include "tests/puzzles/rules/rule_files.hpp"
#include "tests/support.hpp"

namespace fewest::test {
namespace {

TEST_CASE("rule files give the layers of their C++ twins") {
  for (const Settings& size :
       {Settings{{"pegs", "3"}, {"discs", "7"}}, Settings{{"pegs", "4"}, {"discs", "8"}},
        Settings{{"pegs", "5"}, {"discs", "5"}}}) {
    CHECK(layers(example("hanoi", size)) == layers(model_of("hanoi", size)));
  }
  CHECK(layers(example("pancake", {{"start", "0,1,2,3,4,5,6,7"}})) ==
        layers(model_of("pancake", {{"size", "8"}})));
  CHECK(layers(example("tiles", {{"start", "1,2,3,4,5,6,7,0"}, {"cols", "4"}})) ==
        layers(model_of("tiles", {{"size", "2x4"}})));
  // With a boat for two, nobody can be outnumbered in it, which only the C++ puzzle forbids.
  for (const std::string people : {"2", "3", "4", "40"}) {
    CHECK(layers(example("missionaries", {{"people", people}})) ==
          layers(model_of("river", {{"missionaries", people}, {"cannibals", people}})));
  }
}

TEST_CASE("a key of two words gives the layers of its twin") {
  std::string start;
  for (int i = 1; i <= 25; ++i) start += std::to_string(i % 25) + ',';
  const ModelPtr model = example("tiles", {{"start", start}, {"cols", "5"}});
  CHECK(model->space().traits().key_bits == 125);
  const Options shallow{.max_depth = 10};
  CHECK(enumerate(*model, shallow).layers ==
        enumerate(*model_of("tiles", {{"size", "5x5"}}), shallow).layers);
}

TEST_CASE("loops of every length give the same moves in a large batch as alone") {
  for (const std::string more : {"", "var wide[i in 0..2]: 0..1 << 40 = i\n"}) {
    const ModelPtr model = rules_of(more + R"(
      var n: 1..3000 from 1..3000
      var odd: 0..255 = 0
      move fall if n > 1 {
        let limit = n % 7
        let counts = n % 3 == 0
        let m = n
        while m > limit + 1 {
          if m % 2 == 1 and counts { odd = (odd + 1) % 256 }
          m = m % 2 == 0 ? m / 2 : 3 * m + 1
        }
        n = m
      }
      move rise if n < 2000 cost n % 5 {
        while n < 2000 {
          let k = n % 11
          while k > 0 { k -= 1; odd = (odd + k) % 256 }
          n += 100 + n % 13
        }
      })" + std::string("\ngoal n == 0"));
    const Space& space = model->space();
    const KeyList starts = model->start_keys();
    const Keys all = starts.keys(space.traits().words());
    Edges together, alone;
    space.edges(all, together);
    KeyList targets;
    std::vector<Cost> costs;
    for (std::size_t i = 0; i < all.count; ++i) {
      space.edges(all.slice(i, 1), alone);
      targets.append(alone.targets.keys(all.words));
      costs.insert(costs.end(), alone.costs.begin(), alone.costs.end());
    }
    CHECK(together.count() == 2999 + 1999);
    CHECK(std::ranges::equal(together.targets, targets));
    CHECK(std::ranges::equal(together.costs, costs));
  }
}

}  // namespace
}  // namespace fewest::test
