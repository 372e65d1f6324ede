#include "tests/support.hpp"

#include <csignal>
#include <thread>

namespace fewest::test {
namespace {

TEST_CASE("Ctrl-C and SIGTERM end with a report") {
  for (const int signal : {SIGINT, SIGTERM}) {
    const Scratch folder;
    Process search(words(program() +
                         " explore tiles --size 4x4 --format json --max-time 60s --work-dir " +
                         folder / "work"));
    while (!std::filesystem::exists(folder / "work"))
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    search.send(signal);
    const Run done = search.finish();
    CHECK(done.exit == 128 + signal);
    CHECK(done.field("/status") == "limit");
  }
}

TEST_CASE("the memory limit holds, and the message points to the disk") {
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

/// Each of these would take minutes, or gigabytes, if it ignored its limit.
TEST_CASE("every command, at every stage, gives up at a small limit") {
  const Scratch folder;
  std::string names;
  for (int i = 0; i < 6000; ++i) names += " n" + std::to_string(i);
  const std::string bomb = "graph --from n1 --to n2 " +
                           folder.write("g.dot", "digraph { {" + names + "} -> {" + names + "} }");
  const std::string wide = "river --missionaries 2000000 --cannibals 1000000 --boat 500000";
  const std::string drawing = "draw " + wide + " --output " + folder / "out.html";
  const std::uint64_t base = run({"solve", "river"}).peak_bytes;
  for (const std::string& line :
       Words{"solve " + bomb, "solve " + wide + " --trace", "solve " + wide + " --shuffle 5",
             "solve " + wide + " --count-solutions", "explore " + wide + " --analyse",
             "check " + wide, drawing, "explore tiles --size 4x4 --distances"}) {
    for (const std::string limit : {" --max-memory 30M", " --max-time 100ms --max-memory 4G"}) {
      INFO(line << limit);
      const Run done = run(words(line + limit + " --format json"));
      CHECK(done.exit == 3);
      CHECK(done.field("/status") == "limit");
      CHECK(done.says(limit.ends_with('G') ? "time limit" : "memory limit"));
      if (!sanitized && limit.ends_with('M')) CHECK(done.peak_bytes < base + (36 << 20));
    }
  }
  CHECK(run(words("verify " + wide + " --moves 1C> --max-time 100ms")).exit == 3);
  CHECK(run(words("play " + bomb + " --max-memory 30M")).exit == 3);
  CHECK(!std::filesystem::exists(folder / "out.html"));
}

}  // namespace
}  // namespace fewest::test
