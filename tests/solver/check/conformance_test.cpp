#include <fewest/check.hpp>
#include <fewest/solve.hpp>

#include "tests/support.hpp"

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

TEST_CASE("each slip in a puzzle is named, by check and by a search") {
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

TEST_CASE("an encode that forgets is caught, though the loss shows only later") {
  using State = std::pair<int, bool>;
  const auto walk = [](State s, auto& emit) {
    if (s.first > 0) emit('L', State{s.first - 1, s.second || s.first == 1});
    if (s.first < 4) emit('R', State{s.first + 1, s.second});
  };
  const auto forgetful = [](State s) { return s.first; };
  const auto at_door_with_key = [](State s) { return s.first == 4 && s.second; };
  CHECK_THROWS_AS(solve(State{1, false}, forgetful, walk, at_door_with_key), Error);
}

/// The key to the door lies `far` from the start, and `encode` forgets it.
struct FarKey {
  using State = std::pair<int, bool>;
  int far;
  State start() const { return {0, false}; }
  bool goal(State s) const { return s.first == far + 2; }
  int encode(State s) const { return s.first; }
  void successors(State s, auto& emit) const {
    if (s.first <= far || (s.first == far + 1 && s.second)) emit('+', State{s.first + 1, s.second});
    if (s.first == far) emit('k', State{far, true});
  }
};

TEST_CASE("a puzzle is checked whole before it is called unsolvable, or the message says so") {
  CHECK_THROWS_AS(solve(FarKey{5'000}), PuzzleFault);
  CHECK(solve(FarKey{201'000}).reason.find("`fewest check`") != std::string::npos);
}

TEST_CASE("a false proof of unsolvability is caught") {
  struct Defeatist : Ring {
    std::optional<std::string> why_unsolvable = "it is too hard";
  };
  CHECK_THROWS_AS(solve(Defeatist{}), PuzzleFault);
}

struct TwoCounters {
  using State = std::array<Word, 2>;
  int key_bits = 8;
  State start() const { return {}; }
  bool goal(State s) const { return s[1] == 3; }
  void successors(State s, auto& emit) const { emit('b', State{s[0], s[1] + 1}); }
};

TEST_CASE("key_bits that cut off a whole word are a fault") {
  CHECK_THROWS_AS(solve(TwoCounters{}, {.self_check = false}), PuzzleFault);
  CHECK(check(*adapt(TwoCounters{})).faults.at(0).starts_with("key_bits: "));
}

}  // namespace
}  // namespace fewest::test
