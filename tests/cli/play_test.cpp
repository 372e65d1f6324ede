#include "tests/support.hpp"

namespace fewest::test {
namespace {

Run play_branching(std::string_view typed) {
  const Scratch folder;
  return run({"play", "graph", folder.write("fork.txt", branching), "--from", "a", "--to", "c"},
             typed);
}

TEST_CASE("play says what remains, warns, hints and undoes") {
  CHECK(play_branching("").says("At best, 2 "));
  CHECK(play_branching("b\nhint\n").says("Try c"));
  CHECK_FALSE(play_branching("b\n").says("no longer"));
  CHECK(play_branching("b d\n").says("can no longer be reached"));
  CHECK(play_branching("undo\n").says("no move to take back"));
  const Run recovered = play_branching(
      "\xef\xbb\xbf"
      "b\r\nD\r\nx\r\n\r\nUNDO\r\nc\r\n");
  CHECK(recovered.exit == 0);
  CHECK(recovered.says("'x' is not a legal move"));
  CHECK(recovered.says("That is the best there is"));
}

TEST_CASE("play finishes a game from where it stands") {
  CHECK(run({"play", "river"}, "1C>\n<1C\nsolve\n").says("Solved in 13 crossings. The best is 11"));
  CHECK(run({"play", "maze", "--board", "11/11"}, "rlrd\n").says("Solved in 4 "));
  CHECK(run({"play", "maze", "--board", "11/11"}, "rules\nrd\n").says("Solved in 2 "));
  CHECK(run({"play", "river", "--boat", "1"}, "solve\n").says("cannot be reached"));
}

TEST_CASE("play never calls a puzzle lost because a search gave up") {
  const Run limited = run({"play", "hanoi", "--discs", "8", "--max-states", "10"}, "hint\n");
  CHECK(limited.says("unknown"));
  CHECK_FALSE(limited.says("be reached"));
}

TEST_CASE("play keeps standard input for the moves") {
  const Run result = run({"play", "maze"}, "11\n11\n");
  CHECK(result.exit == 2);
  CHECK(result.says("name a file"));
}

}  // namespace
}  // namespace fewest::test
