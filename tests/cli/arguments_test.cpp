#include "tests/support.hpp"

namespace fewest::test {
namespace {

TEST_CASE("bad usage is explained") {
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

TEST_CASE("an option that both the puzzle and the command have is never dropped in silence") {
  const Scratch folder;
  const std::string file =
      folder.write("p.rules",
                   "param seed = 1\nparam threads = 1\nvar n: 0..20 = seed + threads\n"
                   "move up if n < 20 { n += 1 }\ngoal n == 10\n");
  const auto solve = [&](const std::string& options) {
    return run(words("solve " + file + " --format count " + options));
  };
  CHECK(solve("--seed 7").says("--set seed=VALUE"));
  CHECK(solve("--threads 2").exit == 2);
  CHECK(solve("--set threads=3 --threads 2").out == "6\n");
  CHECK(solve("--shuffle 2 --seed 7").out == "6\n");
}

}  // namespace
}  // namespace fewest::test
