#include "tests/support.hpp"

namespace fewest::test {
namespace {

TEST_CASE("groups change no layer and no answer") {
  std::mt19937 random(3);
  for (int round = 0; round < 40; ++round) {
    const unsigned count = 1 + random() % 60;
    std::string input = std::to_string(count) + '\n';
    for (unsigned stone = 0; stone < count; ++stone)
      input += std::to_string(2 + random() % 7) + ' ';
    input += std::to_string(1 + random() % count) + ' ' + std::to_string(1 + random() % count);
    const ModelPtr model = model_of("stones", {}, input);
    INFO(input);
    CHECK(enumerate(*model).layers == by_textbook(*model).layers);
    CHECK(optimum(*model) == optimum(*model, {.algorithm = Algorithm::dijkstra}));
  }
}

}  // namespace
}  // namespace fewest::test
