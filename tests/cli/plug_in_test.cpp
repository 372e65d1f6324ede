#include "tests/cli/compiling.hpp"
#include "tests/support.hpp"

namespace fewest::test {
namespace {

constexpr std::string_view counter = R"(#include <fewest/puzzle.hpp>
#include "the goal.hpp"
struct Counter {
  using State = int;
  State start() const { return 0; }
  bool goal(State n) const { return n == target; }
  void successors(State n, auto& emit) const {
    if (n == 5) throw std::runtime_error("five is too many");
    emit("one up", n + 1);
  }
};
FEWEST_PUZZLE(Counter, "counter");
)";

TEST_CASE("a puzzle is compiled once, and again when a header changes") {
  const Scratch folder;
  const std::string source = folder.write("it's \"$(mine)\" #1.cpp", counter);
  const std::string compiler = folder.write("logged", "echo >>\"$0.log\"; exec $REAL \"$@\" -O0\n");
  const char* real = std::getenv("CXX");
  const Words solve{"env",
                    "XDG_CACHE_HOME=" + folder / "cache",
                    "CXX=sh " + compiler,
                    std::string("REAL=") + (real != nullptr ? real : "c++"),
                    program(),
                    "solve",
                    source,
                    "--format",
                    "moves"};
  folder.write("the goal.hpp", "constexpr int target = 2;");
  Process first(solve);
  Process second(solve);
  CHECK(first.finish().out == "\"one up\" \"one up\"\n");
  CHECK(second.finish().out == "\"one up\" \"one up\"\n");
  CHECK(run_process(solve).exit == 0);
  CHECK(contents_of(compiler + ".log").size() == 1);

  folder.write("the goal.hpp", "constexpr int target = 9;");
  const Run thrown = run_process(solve);
  CHECK(thrown.exit == 2);
  CHECK(thrown.says("five is too many"));
}

TEST_CASE("a ready-built plug-in loads, unless it is for another version") {
  const Scratch folder;
  REQUIRE(run({"new", folder / "mine.cpp"}).exit == 0);
  CHECK(run({"new", folder / "mine.cpp"}).exit == 2);
  REQUIRE(compile(folder / "mine.cpp", {"-shared", "-fPIC", "-o", folder / "mine.so"}).exit == 0);
  const Run solved = run({"solve", folder / "mine.so", "--format", "json"});
  CHECK(solved.field("/puzzle") == "mine");
  CHECK(solved.field("/status") == "solved");

  const std::string old = folder.write("old.cpp", "const char* fewest_plug_in[3] = {\"0.0.1\"};");
  REQUIRE(compile(old, {"-shared", "-fPIC", "-o", folder / "old.so"}).exit == 0);
  CHECK(run({"solve", folder / "old.so"}).says("built for fewest 0.0.1"));
}

TEST_CASE("flags and headers on a system path belong to a build, and to its work folder") {
  const Scratch folder;
  const Scratch headers;
  const std::string source = folder.write("counter.cpp", counter);
  const auto solve = [&](const std::string& flags, const std::string& options) {
    Words command{"env", "CPLUS_INCLUDE_PATH=" + headers / "", "CXXFLAGS=-O0 " + flags};
    const Words solving = words(program() + " solve " + source + " --format count " + options);
    command.insert(command.end(), solving.begin(), solving.end());
    return run_process(command);
  };
  const std::string in_folder = "--work-dir " + folder / "work";
  headers.write("the goal.hpp", "constexpr int target = 2;");
  CHECK(solve("", in_folder).out == "2\n");
  headers.write("the goal.hpp", "constexpr int target = 3;");
  CHECK(solve("", "").out == "3\n");
  CHECK(solve("", in_folder).says("work folder belongs to another"));
  CHECK(solve("-D_GLIBCXX_DEBUG", "").says("-D_GLIBCXX_ASSERTIONS"));
}

}  // namespace
}  // namespace fewest::test
