// What the board puzzles read, print and verify.
#include "tests/support.hpp"

namespace fewest::test {
namespace {

/// Each instance as "title=board", or as its error.
Words boards_in(std::string_view puzzle, const std::string& input) {
  Words found;
  for (const Instance& instance : instances_of(built_in(puzzle), {}, input)) {
    try {
      found.push_back(instance.title + '=' + instance.make()->starts().at(0)->name());
    } catch (const Error& error) {
      found.emplace_back(error.what());
    }
  }
  return found;
}

void check_faults(std::string_view puzzle, const Settings& inputs_and_messages) {
  for (const auto& [input, message] : inputs_and_messages) {
    CAPTURE(input);
    CHECK(boards_in(puzzle, input).at(0).substr(0, message.size()) == message);
  }
}

int verdict(Words arguments, const std::string& moves) {
  arguments.insert(arguments.begin(), "verify");
  arguments.insert(arguments.end(), {"--moves", moves});
  return run(arguments).exit;
}

const char* const classic = "BAACBAACDFFEDGHEI..J";

TEST_CASE("a lettered board reads the same however it is typed", "[boards]") {
  for (const char* input : {
           "BAAC\nBAAC\nDFFE\nDGHE\nI..J",
           "\xef\xbb\xbf  BAAC\r\n\r\nBAAC\r\n\r\nDFFE\r\n\r\nDGHE\r\n\r\nI__J\r\n",
           "B,A,A,C\nB;A;A;C\nD\tF\tF\tE\nD G H E\nI 0 0 J\n,,,\n",
           "+----+\n|BAAC|\n|BAAC|\n|DFFE|\n|DGHE|\n|I..J|\n+----+\n",
           R"(["BAAC", "BAAC", "DFFE", "DGHE", "I..J"])",
           "81 BAACBAACDFFEDGHEI..J 25955",
       }) {
    CAPTURE(input);
    CHECK(boards_in("klotski", input) == Words{std::string("=") + classic});
  }
}

TEST_CASE("lettered boards keep their titles and their numbers", "[boards]") {
  const std::string rows = "BAAC\nBAAC\nDFFE\nDGHE\nI..J\n";
  const std::string line = std::string(classic) + '\n';
  const std::string read = std::string("=") + classic;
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

TEST_CASE("malformed lettered boards are explained", "[boards]") {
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

TEST_CASE("moves name the user's pieces", "[boards]") {
  CHECK(
      run({"solve", "rush", "--format", "moves"}, "AA....\n..z...\nXXz...\n..z...\n......\n......")
          .out == "z+2 X+4\n");
  // The search keeps only one of these mirror images.
  const Words steps{"solve", "klotski", "--format", "moves", "--metric", "step"};
  CHECK(run(steps, "....\n....\nabcd\nQQ7.\nQQ..").out == "7:R Q:R\n");
  CHECK(run(steps, "....\n....\ndcba\n.7QQ\n..QQ").out == "7:L Q:L\n");
}

TEST_CASE("verify takes any Klotski move that the metric allows", "[boards]") {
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

const char* const corridor = "#####\n#@$.#\n#####\n";
const char* const corridor_read = "=#####/#@$.#/#####";

TEST_CASE("a Sokoban level reads the same in every spelling", "[boards]") {
  for (const char* input : {
           corridor,
           "\xef\xbb\xbf#####  \r\n#pb.#\r\n#####",
           "#####\n\n#@$.#\n\n#####\n",
           "5#|#@$.#|2(2#)#",
           "5#|\n#@$.#|\n5#",
           "####################\n\n#####\n#@$.#\n#####\nSolution\nR\n",
           "\n<?xml version='1.0'?><Level><L>#####</L><L>#&#64;$.#</L><L>#####</L></Level>",
       }) {
    CAPTURE(input);
    CHECK(boards_in("sokoban", input) == Words{corridor_read});
  }
  CHECK(boards_in("sokoban", "--####\n###_.#\n#@$--#\n######") ==
        Words{"=  ####/### .#/#@$  #/######"});
}

TEST_CASE("Sokoban titles are found above, below and in fields", "[boards]") {
  const std::string level = corridor;
  const Words inputs{
      "; A set\n; by me\n\n; One\n\n" + level + "\n; Two\n\n" + level,
      "; One\n" + level + "; Two\n" + level,
      "; A set\n\n" + level + "; One\n\n" + level + "; Two\n",
      "Title: Set\n\n" + level + "Title: One\nAuthor: Me\n\n" + level + "Title: Two\n",
      "Title: One\n" + level + "\nTitle: Two\n" + level,
      "## One\n" + level + "Comment:\n" + level + "Comment-End:\n\nSolution (1/1)\nR\n\nTwo\n" +
          level,
      "<S><Level Id='One'><L>5#|#@$.#|5#</L></Level><Level "
      "Id='Two'><L>5#|#@$.#|5#</L></Level></S>"};
  for (const std::string& input : inputs) {
    CAPTURE(input);
    CHECK(boards_in("sokoban", input) ==
          Words{std::string("One") + corridor_read, std::string("Two") + corridor_read});
  }
}

TEST_CASE("malformed Sokoban levels are explained", "[boards]") {
  check_faults("sokoban",
               {{"######\n#@$$.#\n######", "input:1: this level has 2 boxes but 1 goal"},
                {"#####\n# $.#\n#####", "input:1: this level has no player"},
                {"#####\n#@$.#\n#@  #\n#####", "input:3: this is the level's second player"},
                {"#####\n#@$.#\n#  ##\n## ##", "input:4: the walls do not enclose"},
                {"######\n#@$.x#\n######", "input:2: '#@$.x#' has the unknown character 'x'"},
                {"######\n#@$.\t#\n######", "input:2: '#@$.\\x09#' has a tab"},
                {"5#|(#@$.#|5#", "input:1: '(' is never closed"},
                {"999(999(999#))|#@$.#", "input:1: this row is too long"},
                {"70#|#@$.65-#|67(#68-#|)70#", "input:1: the floor is 68 rows by 68 columns"},
                {"<S>\n<Level>\n<L>#</S>", "input:3: bad XML"}});
}

TEST_CASE("a bad level is named, and the rest are solved", "[boards]") {
  const Run result = run({"solve", "sokoban", "--format", "count"},
                         std::string("; Bad\n####\n#@$#\n####\n\n; Good\n") + corridor);
  CHECK(result.exit == 2);
  CHECK(result.out == "error\n1\n");
  CHECK(result.says(":2: this level has 1 box but 0 goals"));
  CHECK(result.says("Bad"));
}

TEST_CASE("boxes beyond the walls count only if they are off their goals", "[boards]") {
  CHECK(optimum(*model_of("sokoban", {}, "#####*\n#@$.#*\n#####")) == 1);
  CHECK(optimum(*model_of("sokoban", {}, "#####$\n#@$.#.\n#####")) == -1);
}

TEST_CASE("fewest pushes are printed as full LURD", "[boards]") {
  const Words level{"sokoban", "--metric", "pushes", "--board", "#######/#@    #/#.$   #/#######"};
  Words solve{"solve", "--format", "json"};
  solve.insert(solve.begin() + 1, level.begin(), level.end());
  const Run result = run(solve);
  CHECK(result.field("/cost") == "1");
  CHECK(result.field("/moves") == R"(["r","r","d","L"])");
  CHECK(verdict(level, "rrdL") == 0);
  CHECK(verdict(level, "rrdl") == 1);
}

TEST_CASE("scrambles are read as people write them", "[boards]") {
  const Words cubes =
      boards_in("cube2", "R U2 F'\n# a note\n2. r, u2', f\u2019\nRU2F' // again\nR Q\n");
  REQUIRE(cubes.size() == 4);
  CHECK(cubes[1] == cubes[0]);
  CHECK(cubes[2] == cubes[0]);
  CHECK(cubes[3].starts_with("input:5: 'Q' is not a turn"));
  CHECK(boards_in("cube2", "R\nx\nD") == Words{"=WGWG-RRRR-GYGY-YBYB-OOOO-WBWB",
                                               "=GGGG-RRRR-YYYY-BBBB-OOOO-WWWW",
                                               "=WWWW-RRGG-GGOO-YYYY-OOBB-BBRR"});
}

TEST_CASE("verify turns all six faces of the cube", "[boards]") {
  const Words cube{"cube2", "--scramble", "L D2 B' U"};
  CHECK(verdict(cube, "U' B D2 L'") == 0);
  CHECK(verdict(cube, "U' B D2 R'") == 0);
  CHECK(verdict(cube, "U' B D2 L") == 1);
}

}  // namespace
}  // namespace fewest::test
