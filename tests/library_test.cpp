// The library as a user's program meets it, and the slips that its checks must catch.
#include <fewest/check.hpp>
#include <fewest/permutation.hpp>
#include <fewest/solve.hpp>

#include "tests/support.hpp"

#include <thread>

namespace fewest::test {
namespace {

/// Every optional member, each of which can be spoilt.
struct Ring {
  struct State {
    int at, luggage;
  };
  using Cost = int;
  std::string slip;
  std::shared_ptr<int> calls = std::make_shared<int>();

  State start() const { return {0, 0}; }
  bool goal(const State& s) const { return s.at == 6 && (slip != "encode" || s.luggage == 1); }
  int encode(const State& s) const { return s.at; }
  State decode(int key) const { return {slip == "decode" && key == 2 ? 3 : key, 0}; }
  void successors(const State& s, auto& emit) const {
    emit('+', State{(s.at + 1) % 12, s.luggage});
    if (slip != "reversible" || s.at != 3) emit('-', State{(s.at + 11) % 12, 1});
    if (slip == "successors" && ++*calls % 2 == 0) emit('0', s);
    if (slip == "bipartite" && s.at % 10 == 0) emit('j', State{10 - s.at, 0});
    if (slip == "negative") emit('n', s, -1);
  }

  bool reversible = true;
  bool bipartite = true;
  void goal_states(auto& emit) const { emit(State{slip == "goal_states" ? 5 : 6, 0}); }
  std::uint64_t dense_size() const { return slip == "dense_size" ? 11 : 12; }
  std::uint64_t dense_index(const State& s) const {
    return Word(slip == "dense_index" ? s.at / 2 : s.at);
  }
  State state_at(std::uint64_t index) const { return {static_cast<int>(index), 0}; }
  int lower_bound(const State& s) const {
    return std::abs(s.at - 6) * (slip == "lower_bound" ? 2 : 1);
  }
  State canonical(const State& s) const {
    return {slip == "canonical" ? s.at % 7 : std::min(s.at, 12 - s.at), s.luggage};
  }
  Word successor_group(const State& s) const {
    return Word(slip == "successor_group" ? s.at / 4 : s.at);
  }
};

/// An endless tree.
struct Tree {
  using State = Word;
  Word throws_at = 0;
  bool thread_safe = true;
  std::thread::id owner = std::this_thread::get_id();

  State start() const { return 1; }
  bool goal(State /*unused*/) const { return false; }
  void successors(State n, auto& emit) const {
    if (n == throws_at) throw std::range_error("fell off");
    if (!thread_safe && std::this_thread::get_id() != owner)
      throw std::logic_error("another thread");
    emit('l', 2 * n);
    emit('r', 2 * n + 1);
  }
};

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

}  // namespace

TEST_CASE("results come in the puzzle's own types", "[library]") {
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

TEST_CASE("three lambdas and states on the heap are enough", "[library]") {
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

TEST_CASE("each slip in a puzzle is named, by check and by a search", "[library]") {
  CHECK(check(*adapt(Ring{})).faults.empty());
  CHECK(solve(Ring{}).steps.size() == 6);
  for (const std::string slip :
       {"encode", "decode", "successors", "reversible", "bipartite", "goal_states", "dense_size",
        "dense_index", "lower_bound", "canonical", "successor_group"}) {
    INFO(slip);
    const Words faults = check(*adapt(Ring{slip})).faults;
    CHECK(std::ranges::any_of(
        faults, [&](const std::string& fault) { return fault.starts_with(slip + ':'); }));
    CHECK_THROWS_AS(explore(Ring{slip}), Error);
  }
  CHECK_THROWS_AS(solve(Ring{"negative"}), Error);
}

TEST_CASE("an encode that forgets is caught, though the loss shows only later", "[library]") {
  using State = std::pair<int, bool>;
  const auto walk = [](State s, auto& emit) {
    if (s.first > 0) emit('L', State{s.first - 1, s.second || s.first == 1});
    if (s.first < 4) emit('R', State{s.first + 1, s.second});
  };
  const auto forgetful = [](State s) { return s.first; };
  const auto at_door_with_key = [](State s) { return s.first == 4 && s.second; };
  CHECK_THROWS_AS(solve(State{1, false}, forgetful, walk, at_door_with_key), Error);
}

TEST_CASE("a limit is never a proof", "[library]") {
  const auto limit = [](const Options& options) {
    const auto result = solve(Tree{}, options);
    CHECK(result.status == Status::limit);
    return result.limit;
  };
  CHECK(limit({.max_depth = 5}) == Limit::depth);
  CHECK(limit({.max_states = 1000}) == Limit::states);
  CHECK(limit({.max_time = std::chrono::milliseconds(5)}) == Limit::time);
  CHECK(limit({.max_memory = resident_memory() + (4 << 20)}) == Limit::memory);
  std::stop_source stopper;
  CHECK(limit({.stop = stopper.get_token(),
               .on_progress = [&](const Stats&) { stopper.request_stop(); }}) == Limit::stopped);
}

TEST_CASE("a puzzle's exception arrives from any thread, and it may opt out of threads",
          "[library]") {
  CHECK_THROWS_AS(solve(Tree{.throws_at = 100'000}, {.visited = Visited::hash, .threads = 3}),
                  std::range_error);
  CHECK(explore(Tree{.thread_safe = false}, {.threads = 3, .max_depth = 17}).layers.back() ==
        1 << 17);
}

TEST_CASE("packing helpers undo themselves", "[library]") {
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

}  // namespace fewest::test
