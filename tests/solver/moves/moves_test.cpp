#include <fewest/moves.hpp>
#include <fewest/puzzle.hpp>

#include "tests/support.hpp"

namespace fewest::test {
namespace {

struct Awkward {
  using State = std::size_t;
  Words names{std::string("a\0b", 3), "", "two words", "\"", "line\nend"};
  State start() const { return 0; }
  bool goal(State n) const { return n == names.size(); }
  void successors(State n, auto& emit) const {
    if (n < names.size()) emit(names[n], n + 1);
  }
};

TEST_CASE("any notation is printed as one move, and reads back") {
  const ModelPtr model = adapt(Awkward{});
  const std::string line = line_of(model->replay(find_path(*model).path));
  CHECK(line == R"(a\x00b "" "two words" "\"" "line\nend")");
  CHECK(verify(*model, line).cost == 5);
}

TEST_CASE("a seed gives the walk that it always gave") {
  CHECK(shuffled(*load("tiles", "", {{"size", "3x3"}}), 40, 7)->starts().at(0)->name() ==
        "5 1 7/4 3 8/_ 6 2");
}

TEST_CASE("a position outlives its model") {
  const PositionPtr start = load("jugs")->starts().at(0);
  CHECK(choices_at(*choices_at(*start).at(0).next).size() > 1);
  const PositionPtr bank = load("river")->starts().at(0);
  CHECK(choices_at(*bank).at(0).next->name() == "3M2C ~B 0M1C");
}

}  // namespace
}  // namespace fewest::test
