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

}  // namespace
}  // namespace fewest::test
