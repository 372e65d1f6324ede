#include "tests/cli/compiling.hpp"
#include "tests/support.hpp"

namespace fewest::test {
namespace {

TEST_CASE("the compiler says what a puzzle lacks") {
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
static_assert(!fewest::Puzzle<NotConst> && fewest::Puzzle<Sound<int>>);
fewest::ModelPtr models[] = {fewest::adapt(Pointers{}), fewest::adapt(NotConst{}),
                             fewest::adapt(WrongBound{}), fewest::adapt(HiddenCost{})};
)"),
                              {"-fsyntax-only"});
  CHECK(refused.exit != 0);
  for (const char* advice :
       {"State has padding, pointers", "add `bool goal(const State&) const`",
        "int lower_bound(const State&) const", "declare `using Cost = int;`"}) {
    CHECK(refused.says(advice));
  }
}

}  // namespace
}  // namespace fewest::test
