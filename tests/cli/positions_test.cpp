#include "tests/support.hpp"

#include <random>

namespace fewest::test {
namespace {

TEST_CASE("a state that the start cannot reach is not judged by the start") {
  const Words swapped = words("solve tiles --board 123/456/870 --format count --state");
  const auto from = [&](const std::string& state) {
    Words command = swapped;
    command.push_back(state);
    return run(command).out;
  };
  CHECK(from("1 2 3/4 5 6/7 _ 8") == "1\n");
  CHECK(from("2 1 3/4 5 6/7 8 _") == "-1\n");
  CHECK(from("1 2/3 _") == "error\n");
  CHECK(run(words("solve hanoi --state ABD")).says("its start is written 'AAA'"));
  CHECK(run(words("solve river --after 2M>")).says("--after: move 1, '2M>', is not legal"));
}

TEST_CASE("a score marks each answer of a file") {
  const Scratch folder;
  const Run marked =
      run({"verify", "pancake", folder.write("stacks", "2 1 3\n3 2 1\n3 2 1\n"), "--score",
           "--format", "json", "--moves-file", folder.write("answers", "2\n2 2 3\n9\n")});
  CHECK(marked.exit == 1);
  const auto row = [&](std::size_t line) {
    std::string fields;
    for (const char* name : {"/instance", "/optimum", "/legal", "/remaining", "/first_mistake"})
      fields += marked.field(name, line) + ' ';
    return fields;
  };
  CHECK(row(0) == "1 1 1 0 null ");
  CHECK(row(1) == "2 1 3 0 1 ");
  CHECK(row(2) == "3 1 0 1 1 ");
}

TEST_CASE("explore tells the way to a goal, and what lies only beyond one") {
  const std::string command = "explore graph --from a --to c --analyse --distances --format json";
  const std::string edges = "a b\nb c\nc d\na e\n";
  const Run whole = run(words(command), edges);
  CHECK(whole.field("/distances_to_goal") == R"({"c":0,"b":1,"a":2,"d":null,"e":null})");
  CHECK(whole.field("/dead_ends") == "2");
  CHECK(whole.field("/dead_ends_in_play") == "1");
  const Run played = run(words(command + " --stop-at-goals"), edges);
  CHECK(played.field("/states") == "4");
  CHECK(played.field("/dead_ends_in_play") == "absent");
  CHECK(run(words("explore river --stop-at-goals --format count")).out == "15\n");
}

TEST_CASE("identical boards are shuffled apart, each in the same way alone") {
  const std::string boards = "1 2 3 4 5 6 7 8\n1 2 3 4 5 6 7 8\n";
  const std::string command = "solve pancake - --shuffle 9 --format json";
  const Run both = run(words(command), boards);
  CHECK(both.field("/start", 0) != both.field("/start", 1));
  CHECK(run(words(command + " --only 2"), boards).field("/start") == both.field("/start", 1));
}

TEST_CASE("a long batch shares a table, with the same moves on any threads") {
  std::mt19937 random(1);
  std::string boards, tiles = "012345";
  for (int line = 0; line < 600; ++line) {
    std::ranges::shuffle(tiles, random);
    for (const char tile : tiles) boards += {tile, ' '};
    boards += line == 550 ? "9 9\r\n" : "\r\n";
  }
  const auto solved = [&](const std::string& options) {
    return run(words("solve tiles - --size 2x3 " + options), boards);
  };
  CHECK(solved("--format count").out == solved("--format count --algorithm bfs").out);
  CHECK(solved("--format moves --threads 1").out == solved("--format moves --threads 3").out);
  const Run json = solved("--format json");
  CHECK(json.field("/stats/table", 599) == "360");
  CHECK(json.field("/reason", 550).starts_with("stdin:551:"));
}

TEST_CASE("a server gives each line one line, and goes on after a bad one") {
  const Scratch folder;
  const std::string file = folder.write("sizes", "6,9");
  const Words requests{R"({"id": 7, "next-moves": true})",
                       "oops",
                       R"({"capacities": [6, 9], "id": "x"})",
                       R"({"capacities": "@)" + file + "\"}",
                       R"({"command": "verify", "moves-file": ")" + file + "\"}",
                       R"({"command": "draw"})",
                       R"({"show": 3})",
                       R"({"state": "litres=[0,5]"} {})",
                       R"-({"command": "verify", "moves": ["fill(1)"], "score": true})-",
                       R"({"state": "litres=[3, 4]", "show": false})"};
  std::string lines;
  for (const std::string& request : requests) lines += request + "\r\n\n";
  const Run server = run({"serve", "jugs"}, lines);
  CHECK(server.exit == 0);
  CHECK(server.err.empty());
  CHECK(std::ranges::count(server.out, '\n') == std::ssize(requests));
  CHECK(server.field("/id", 0) == "7");
  CHECK(server.field("/status", 2) == "unsolvable");
  for (const std::size_t line : {1, 3, 4, 5, 6, 7}) CHECK(server.field("/status", line) == "error");
  CHECK(server.field("/optimum", 8) == "6");
  CHECK(server.field("/cost", 9) == "0");
}

TEST_CASE("a server knows a board of a cluster that it has learned") {
  const Run drawn = run(words("sample rush --example --distance 30 --count 12"));
  std::string lines;
  for (std::size_t line = 0; line < 12; ++line)
    lines += R"({"board": ")" + drawn.field("/state", line) + "\"}\n";
  const Run server = run({"serve", "rush"}, lines);
  for (std::size_t line = 0; line < 12; ++line) CHECK(server.field("/cost", line) == "30");
  CHECK(server.field("/stats/table", 11) == "2332");
}

TEST_CASE("a server checks a puzzle afresh under other options") {
  const Scratch folder;
  const std::string rules = folder.write("b.rules", R"(param guess = 0
    var x: 0..6 = 0
    move step if x < 5 { x += 1 }
    move aside if x == 0 { x = 6 }
    move back if x == 6 { x = 5 }
    goal x == 5
    bound x == 6 ? guess : 0)");
  std::string lines;
  for (std::size_t line = 0; line < 300; ++line) lines += "{}\n";
  const Run server = run({"serve", rules}, lines + R"({"guess": 9})" + '\n');
  CHECK(server.field("/cost", 299) == "2");
  CHECK(server.field("/status", 300) == "error");
}

}  // namespace
}  // namespace fewest::test
