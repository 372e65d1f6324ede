#include "tests/support.hpp"

namespace fewest::test {
namespace {

/// No ranks means `fewest` itself.
Run on_ranks(int ranks, std::string_view line, std::string_view input = "") {
  Words command{program()};
  if (ranks > 0) {
    command = {"env",
               "OMPI_ALLOW_RUN_AS_ROOT=1",
               "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
               "OMPI_MCA_pml=ob1",
               "OMPI_MCA_btl=^tcp,openib,ofi,uct",
               "mpirun",
               "--oversubscribe",
               "-n",
               std::to_string(ranks),
               program() + "-mpi"};
  }
  for (const std::string_view word : split(line)) command.emplace_back(word);
  return run_process(command, input);
}

TEST_CASE("any number of ranks prints what one process does") {
  const std::string one_way = project_file("docs/examples/four_pegs.cpp");
  for (const int ranks : {1, 2, 3, 5}) {
    INFO(ranks << " ranks");
    for (const std::string& line :
         {std::string("explore tiles --size 2x5"), "explore " + one_way + " --max-depth 50"}) {
      CHECK(on_ranks(ranks, line + " --format json").field("/layers") ==
            on_ranks(0, line + " --format json").field("/layers"));
    }
    const std::string solve = "solve pancake --algorithm bfs --format moves";
    const std::string stacks = "4 2 6 1 9 5 3 8 7\n2 1\n";
    CHECK(on_ranks(ranks, solve, stacks).out == on_ranks(0, solve, stacks).out);
  }
}

TEST_CASE("a failure ends all ranks with one message") {
  for (const auto& [line, exit] :
       {std::pair{"explore tiles --size 4x4 --max-memory 40M", 3}, {"solve maze absent.txt", 2}}) {
    const Run done = on_ranks(3, line);
    CHECK(done.exit == exit);
    CHECK(done.err.find("fewest: ") != std::string::npos);
    CHECK(done.err.find("fewest: ") == done.err.rfind("fewest: "));
  }
}

TEST_CASE("a work folder resumes on another number of ranks") {
  const Scratch folder;
  const std::string line = "solve pancake --board 4/2/6/1/9/5/3/8/7 --algorithm bfs --format json";
  const std::string stored = line + " --work-dir " + folder / "work";
  CHECK(on_ranks(3, stored + " --max-depth 6").exit == 3);
  CHECK(on_ranks(0, stored + " --max-depth 7").exit == 3);
  const Run resumed = on_ranks(2, stored);
  CHECK(resumed.field("/stats/resumed_from") == "7");
  CHECK(resumed.field("/moves") == on_ranks(0, line).field("/moves"));
}

}  // namespace
}  // namespace fewest::test
