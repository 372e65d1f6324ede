// The command line: exit codes, formats, messages, and the readers of lists of numbers.
#include "tests/support.hpp"

#include <csignal>
#include <thread>

namespace fewest::test {
namespace {

Words words(std::string_view line) {
  const auto parts = split(line);
  return {parts.begin(), parts.end()};
}

}  // namespace

TEST_CASE("exit codes tell the endings apart", "[cli]") {
  const auto ending = [](std::string_view line) {
    const Run done = run(words(std::string(line) + " --format count"));
    return std::to_string(done.exit) + ' ' + done.out;
  };
  CHECK(ending("solve river") == "0 11\n");
  CHECK(ending("solve river --missionaries 4 --cannibals 4") == "1 -1\n");
  CHECK(ending("solve river --boat 0") == "2 ");
  CHECK(ending("solve river --max-depth 10") == "3 limit\n");
  CHECK(ending("solve river --max-states 3") == "3 limit\n");
  CHECK(ending("explore river") == "0 16\n");
  CHECK(ending("explore river --max-depth 1") == "0 4\n");
  CHECK(ending("explore tiles --size 4x4 --max-time 20ms") == "3 limit\n");
  CHECK(ending("verify hanoi --disks 1 --moves A>C") == "0 1\n");
  CHECK(ending("verify hanoi --discs 1 --moves A>B") == "1 invalid\n");
  CHECK(ending("verify hanoi --discs 1 --moves B>C") == "1 invalid\n");
}

TEST_CASE("bad usage is explained", "[cli]") {
  for (const auto& [line, advice] : Settings{{"slove river", "'solve'"},
                                             {"solve rivr", "'river'"},
                                             {"solve river --baot 3", "'--boat'"},
                                             {"solve river --miss 3", "'--missionaries'"},
                                             {"solve river --set bota=3", "'--boat'"},
                                             {"solve river --boat", "--boat"},
                                             {"solve --boat 3 river", "name the puzzle"},
                                             {"solve river some.txt", "takes no input"},
                                             {"solve river --max-memory 5", "500M"},
                                             {"solve river --algorithm astar", "lower bound"},
                                             {"solve stones absent.txt", "absent.txt"},
                                             {"solve", "name a puzzle"}}) {
    INFO(line);
    const Run done = run(words(line));
    CHECK(done.exit == 2);
    CHECK(done.out.empty());
    CHECK(done.says(advice));
  }
  CHECK(run({"solve", "river", "--help"}).says("--cannibals N"));
  CHECK(run({"--version"}).out.starts_with("fewest 0."));
}

TEST_CASE("many instances are printed in order, and a bad one spoils only itself", "[cli]") {
  const std::string stacks = "2 1 3\n1 1 2\n1 2 3\n3 1 2\n";
  for (const char* threads : {"1", "3"}) {
    const Run done = run({"solve", "pancake", "--format", "moves", "--threads", threads}, stacks);
    CHECK(done.out == "2\nerror\n\n3 2\n");
    CHECK(done.err.starts_with("stdin:2:3: "));
    CHECK(done.exit == 2);
  }
  CHECK(run(words("solve pancake --only 4 --format json"), stacks).field("/instance") == "4");
  CHECK(run({"verify", "pancake", "--moves", "2\n\n3 2\n"}, "2 1 3\n1 2 3\n3 1 2\n").exit == 0);
  CHECK(run({"verify", "pancake", "--only", "2", "--moves", "2\n3 2\n"}, "2 1 3\n3 1 2\n").exit ==
        0);
  CHECK(run({"verify", "pancake", "--moves", "2\n"}, "2 1 3\n1 2 3\n").exit == 2);
}

TEST_CASE("a shuffle is repeatable, and a trace shows the queue", "[cli]") {
  const Run first = run(words("solve tiles --size 3x3 --shuffle 9 --seed 4 --format json"));
  CHECK(first.field("/length") == "9");
  CHECK(run(words("solve tiles --size 3x3 --shuffle 9 --seed 4 --format json")).field("/start") ==
        first.field("/start"));
  CHECK(run(words("solve stones --example --trace"))
            .out.starts_with("take [5] at depth 0\n  adds   [2]\n  queue  [2]\n"));
}

TEST_CASE("numbers are read however they were saved", "[cli]") {
  for (const char* board :
       {"4 1 2\n5 0 3\n", "\uFEFF4;1;2\r\n\r\n5;_;3 \r\n", "[[4, 1, 2],\n [5, 0, 3]]",
        "My board\n4\t1\t2\n5\t0\t3", "2 3\n4 1 2\n5 0 3\n", "412\n5_3\n",
        "\"4\",\"1\",\"2\"\n\"5\",\"0\",\"3\"\n,,\n", "# a note\n4 1 2\n5 0 3\n"}) {
    INFO(board);
    CHECK(optimum(*model_of("tiles", {}, board)) == 5);
  }
  CHECK(instances_of(built_in("tiles"), {}, "1 1 2 3 0\n2 1 2 0 3\n").size() == 2);
  CHECK(instances_of(built_in("tiles"), {}, "1 2\n3 0\n\n1 2\n0 3\n").size() == 2);
  CHECK(optimum(*model_of("stones", {}, "Stones\r\n5\r\n3,2,2,1,3\r\n5,1")) == 3);
  CHECK(optimum(*model_of("pancake", {}, "3\n1\n2\n")) == 2);

  CHECK(run({"solve", "tiles"}, "0 1 2 3\n4 5 6 7\n8 9 10 11\n12 13 14 14\n")
            .err.starts_with("stdin:4:10: tile 14"));
  CHECK(run({"solve", "tiles"}, "None,7,8\n1,2,3\n4,0,5\n").err.starts_with("stdin:1:1: "));
  CHECK(run({"solve", "pancake"}, "#REF!,1,3\n2,1,3\n").err.starts_with("stdin:1:1: "));
  CHECK(optimum(*model_of("pancake", {}, "3\n3 1 2\n")) == 2);
  CHECK(run({"solve", "tiles"}, "1 2 3\n4 5\n6 7 0\n").err.starts_with("stdin:2:"));
  CHECK(run({"solve", "stones"}, "3\n1 1 1\n1 3 9\n").err.starts_with("stdin:3:5: "));
  CHECK(run({"solve", "stones"},
            "\xff\xfe"
            "3")
            .says("UTF-16"));
}

TEST_CASE("a full disk and a closed pipe end the program as they do others", "[cli]") {
  const Run full = run_process({"sh", "-c", "\"$0\" solve river >/dev/full", program()});
  CHECK(full.exit == 2);
  CHECK(full.says("No space"));
  const Run closed =
      run_process({"sh", "-c", "\"$0\" solve hanoi --discs 12 | head -n 1", program()});
  CHECK(closed.out == "Fewest moves: 4,095\n");
}

TEST_CASE("Ctrl-C ends with a report", "[cli]") {
  const Scratch folder;
  Process search({program(), "explore", "tiles", "--size", "4x4", "--format", "json", "--max-time",
                  "60s", "--work-dir", folder / "work"});
  while (!std::filesystem::exists(folder / "work"))
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  search.send(SIGINT);
  const Run done = search.finish();
  CHECK(done.exit == 130);
  CHECK(done.field("/status") == "limit");
}

TEST_CASE("the memory limit holds, and the message points to the disk", "[cli]") {
  for (const std::string line :
       {"explore tiles --size 4x4",
        "solve river --missionaries 900000000 --cannibals 800000000 --boat 900000000"}) {
    const Run done = run(words(line + " --max-memory 60M --format count"));
    CHECK(done.exit == 3);
    CHECK(done.says("--work-dir"));
    // A child's peak starts from its parent's, so a small search gives the base line.
    if (!sanitized) CHECK(done.peak_bytes < run({"solve", "river"}).peak_bytes + (66 << 20));
  }
}

}  // namespace fewest::test
