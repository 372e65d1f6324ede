#include "tests/puzzles/board_reading.hpp"
#include "tests/puzzles/plain_boards.hpp"
#include "tests/support.hpp"

#include <set>

namespace fewest::test {
namespace {

constexpr std::array<std::pair<int, int>, 4> directions{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// Names the pieces in reading order, but for the big one.
Board renamed(Board board) {
  std::array<char, 128> names{};
  char next = 'a';
  for (char& c : board) {
    if (c == '.' || c == 'A') continue;
    char& name = names.at(static_cast<std::size_t>(c));
    c = name != 0 ? name : name = next++;
  }
  return board;
}

Census plain_klotski(const Board& start, const std::string& metric) {
  const auto is_out = [](const Board& board) { return board.find('A') == 13; };
  return plain_search(renamed(start), is_out, [&](const Board& board, const auto& add) {
    for (const char name : std::set<char>(board.begin(), board.end())) {
      if (name == '.') continue;
      std::vector<Board> reached{board};
      for (std::size_t i = 0; i < (metric == "piece" ? reached.size() : 1); ++i) {
        for (const auto& [down, right] : directions) {
          for (Board next = reached[i]; shift(next, 4, name, down, right);) {
            if (std::ranges::count(reached, next) == 0) reached.push_back(next);
            if (metric == "step") break;
          }
        }
      }
      for (const Board& next : reached) add(renamed(next), 1);
    }
  });
}

TEST_CASE("Klotski agrees with a plain search, with any number of gaps") {
  const Words boards{"AAB.AA..............", "BAA.BAA.............", "AABBAACCDDEEGGFFHH..",
                     "BAACBAACDEFGDEFGH...", "AABCAABCDDEEFFGG.H..", "BAA.BAACDE.CDEFFGGHH",
                     "BCDEAAFGAAHIJKLMNO..", "BCDEAAFGAAHIJKLMNOPQ"};
  for (const Board& board : boards) {
    for (const std::string metric : {"piece", "slide", "step"}) {
      CAPTURE(board, metric);
      const Census census = plain_klotski(board, metric);
      const ModelPtr model = model_of("klotski", {{"metric", metric}}, board);
      CHECK(optimum(*model, {.self_check = false}) == census.fewest);
      CHECK(states_of(*model) == census.states);
    }
  }
}

TEST_CASE("classic Klotski has its published figures") {
  const auto classic = [](const char* metric) {
    return model_of("klotski", {{"metric", metric}}, "BAACBAACDFFEDGHEI..J");
  };
  CHECK(optimum(*classic("piece")) == 81);
  CHECK(optimum(*classic("slide")) == 90);
  CHECK(optimum(*classic("step")) == 116);
  CHECK(states_of(*classic("step")) == 25955);
}

TEST_CASE("verify takes any Klotski move that the metric allows") {
  const auto in = [](const char* metric) -> Words {
    return {"klotski", "--board", "..../..../AA../AA../....", "--metric", metric};
  };
  CHECK(verdict(in("piece"), "A:RD") == 0);
  CHECK(verdict(in("piece"), "A:urdd") == 0);
  CHECK(verdict(in("piece"), "A:LRRD") == 1);
  CHECK(verdict(in("slide"), "A:RD") == 1);
  CHECK(verdict(in("slide"), "A:RR A:D A:L") == 0);
  CHECK(verdict(in("step"), "A:RR A:D A:L") == 1);
}

}  // namespace
}  // namespace fewest::test
