#include <fewest/permutation.hpp>
#include <fewest/solve.hpp>

#include "tests/support.hpp"

namespace fewest::test {
namespace {

struct Trip {
  using State = int;
  using Cost = double;
  enum class Move { walk, ride };
  State start() const { return 0; }
  bool goal(State at) const { return at == 3; }
  void successors(State at, auto& emit) const {
    if (at < 3) emit(Move::walk, at + 1, 0.1 * (at + 1));
    if (at == 1) emit(Move::ride, 3, 0.49);
  }
};

TEST_CASE("results come in the puzzle's own types") {
  const auto result = solve(Trip{});
  REQUIRE(result.steps.size() == 2);
  CHECK(result.start == 0);
  CHECK(result.steps[1].move == Trip::Move::ride);
  CHECK(result.steps[1].state == 3);
  CHECK(result.cost == 0.59);
  std::vector<double> distances;
  explore(Trip{}, {}, [&](int /*state*/, double distance) { distances.push_back(distance); });
  CHECK(distances == std::vector{0.0, 0.1, 0.3, 0.59});
}

TEST_CASE("three lambdas and states on the heap are enough") {
  using Row = std::vector<int>;
  const auto swaps = [](const Row& row, auto& emit) {
    for (std::size_t i = 1; i < row.size(); ++i) {
      Row next = row;
      std::swap(next[i - 1], next[i]);
      emit(i, next);
    }
  };
  const auto encode = [](const Row& row) { return std::string(row.begin(), row.end()); };
  const auto sorted = [](const Row& row) { return std::ranges::is_sorted(row); };
  const auto moves = [&](int threads) {
    std::string text;
    for (const auto& step :
         solve(Row{7, 6, 5, 4, 3, 2, 1}, encode, swaps, sorted, {.threads = threads}).steps) {
      text += step.move;
    }
    return text;
  };
  CHECK(moves(1).size() == 21);
  CHECK(moves(1) == moves(3));
}

TEST_CASE("packing helpers undo themselves") {
  Bits<2> bits;
  bits.set(60, 9, 0x155);
  bits.set(0, 60, 7);
  CHECK(bits.get(60, 9) == 0x155);
  CHECK(bits.get(0, 60) == 7);
  for (unsigned size = 1; size <= 16; ++size) {
    for (const Word rank : {Word{0}, factorial(size) / 3, factorial(size) - 1}) {
      CHECK(permutation_rank(permutation_at(rank, size), size) == rank);
    }
  }
}

}  // namespace
}  // namespace fewest::test
