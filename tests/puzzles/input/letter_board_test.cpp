#include "tests/puzzles/board_reading.hpp"
#include "tests/support.hpp"

namespace fewest::test {
namespace {

const char* const classic_board = "BAACBAACDFFEDGHEI..J";

TEST_CASE("a lettered board reads the same however it is typed") {
  for (const char* input : {
           "BAAC\nBAAC\nDFFE\nDGHE\nI..J",
           "\xef\xbb\xbf  BAAC\r\n\r\nBAAC\r\n\r\nDFFE\r\n\r\nDGHE\r\n\r\nI__J\r\n",
           "B,A,A,C\nB;A;A;C\nD\tF\tF\tE\nD G H E\nI 0 0 J\n,,,\n",
           "+----+\n|BAAC|\n|BAAC|\n|DFFE|\n|DGHE|\n|I..J|\n+----+\n",
           R"(["BAAC", "BAAC", "DFFE", "DGHE", "I..J"])",
           "81 BAACBAACDFFEDGHEI..J 25955",
       }) {
    CAPTURE(input);
    CHECK(boards_in("klotski", input) == Words{std::string("=") + classic_board});
  }
}

TEST_CASE("lettered boards keep their titles and their numbers") {
  const std::string rows = "BAAC\nBAAC\nDFFE\nDGHE\nI..J\n";
  const std::string line = std::string(classic_board) + '\n';
  const std::string read = std::string("=") + classic_board;
  CHECK(boards_in("klotski", "First\n" + rows + "Second one\n" + rows + "\n# Easy\n" + rows +
                                 "Last " + line) ==
        Words{"First" + read, "Second one" + read, "Easy" + read, "Last" + read});
  CHECK(boards_in("klotski", "My boards\n" + line + line) == Words{read, read});
  CHECK(boards_in("klotski", rows + rows) == Words{read, read});

  const Words mixed = boards_in("klotski", line + "BAACB\n" + line + "\nBAAC\nBAAC\n\n" + rows);
  REQUIRE(mixed.size() == 5);
  CHECK(mixed[1].starts_with("input:2: 'BAACB' has 5 cells"));
  CHECK(mixed[3].starts_with("input:5: this board has 2 rows"));
  CHECK(mixed[4] == read);
}

TEST_CASE("malformed lettered boards are explained") {
  check_faults(
      "rush",
      {{"BB....\nB.....\nAA....\n......\n......\n......", "input:1: the cells of B are bent"},
       {"......\n......\nAA..B.\n......\n......\n......", "input:3: car B is 1 by 1"},
       {"......\n......\nAA..?.\n......\n......\n......", "input:3: unknown character '?'"},
       {"......\n.....\nAA....\n......\n......\n......", "input:2: '.....' has 5 cells"},
       {"......\n..X...\n..X...\nAA....\n......\n......",
        "input:2: the red car, X, must lie across"},
       {"ooooooooooooaaoooooooooooooooooooooo", "input:1: there is no red car"},
       {"oooooBBoooooAAoooooooooooooooooooooo", "input:1: the cells of B are bent"},
       {"03 ooCoooooCoooAAC 41", "input:1: 'ooCoooooCoooAAC' has 15 cells"}});
  check_faults("klotski", {{"AABBAABB............", "input:1: A and B are both 2x2"},
                           {"AA..AA..BBB.........", "input:1: piece B is 1x3"},
                           {"AA..BB..............", "input:1: there is no 2x2 piece"},
                           {"AA.SAA.........S....", "input:1: the cells of S are bent or apart"}});
}

TEST_CASE("moves name the user's pieces") {
  CHECK(
      run({"solve", "rush", "--format", "moves"}, "AA....\n..z...\nXXz...\n..z...\n......\n......")
          .out == "z+2 X+4\n");
  // The search keeps only one of these mirror images.
  const Words steps{"solve", "klotski", "--format", "moves", "--metric", "step"};
  CHECK(run(steps, "....\n....\nabcd\nQQ7.\nQQ..").out == "7:R Q:R\n");
  CHECK(run(steps, "....\n....\ndcba\n.7QQ\n..QQ").out == "7:L Q:L\n");
}

}  // namespace
}  // namespace fewest::test
