// A user's C++ file: compiling, caching, loading, and the compiler's advice.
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

Run compile(const std::string& file, const Words& more) {
  Words command{
      "sh", "-c", "${CXX:-c++} -std=c++20 \"$@\"", "-", "-I", project_file("solver/include"), file};
  command.insert(command.end(), more.begin(), more.end());
  return run_process(command);
}

}  // namespace

TEST_CASE("a puzzle is compiled once, and again when a header changes", "[plug-in]") {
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

TEST_CASE("a ready-built plug-in loads, unless it is for another version", "[plug-in]") {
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

TEST_CASE("the compiler says what a puzzle lacks", "[plug-in]") {
  const Scratch folder;
  const Run refused = compile(folder.write("slips.cpp", R"(#include <fewest/puzzle.hpp>
template <class S> struct Sound {
  using State = S;
  State start() const { return {}; }
  bool goal(const State&) const { return true; }
  void successors(const State&, auto&) const {}
};
struct Padded { char c; int i; };
struct Pointing { const int* at; };
struct NotConst : Sound<int> { bool goal(int) { return true; } };
struct WrongBound : Sound<int> { int lower_bound() const { return 0; } };
struct HiddenCost : Sound<int> { void successors(int n, auto& emit) const { emit('a', n, 2); } };
struct Pointers : Sound<Pointing> {};
static_assert(!fewest::Puzzle<Sound<Padded>> && !fewest::Puzzle<Pointers>);
static_assert(!fewest::Puzzle<NotConst> && !fewest::Puzzle<WrongBound>);
auto model = fewest::adapt(HiddenCost{});
)"),
                              {"-fsyntax-only"});
  CHECK(refused.exit != 0);
  for (const char* advice :
       {"State has padding, pointers", "add `bool goal(const State&) const`",
        "int lower_bound(const State&) const", "declare `using Cost = int;`"}) {
    CHECK(refused.says(advice));
  }
}

}  // namespace fewest::test
