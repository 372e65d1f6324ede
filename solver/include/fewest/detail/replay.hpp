// Plays a path of keys through the puzzle's own rules, from a real start state. No answer reaches
// a user without passing here, so a fault in a search or a shortcut cannot print an illegal move.
#pragma once

#include <fewest/detail/puzzle_space.hpp>

namespace fewest::detail {

[[noreturn, gnu::cold]] inline void refuse_path(const char* why) {
  throw Error(std::string("the path that was found ") + why +
              "; `fewest check` shows which of the puzzle's members is at fault");
}

template <class P>
class Replay {
  using State = typename P::State;

 public:
  Replay(const P& puzzle, const Codec<P>& codec, const std::vector<State>& starts, const Path& path)
      : puzzle_(puzzle), codec_(codec), path_(path), state_(find_start(starts)) {}

  const State& state() const { return state_; }

  /// Calls `visit(move, before, after, cost)` for each single step.
  void run(const auto& visit) {
    for (std::size_t i = 1; i < path_.size(); ++i) {
      path_.get(i, key_.data());
      if constexpr (has_long_moves<P>) {
        if (path_.long_moves) {
          take_long_move(visit);
          continue;
        }
      }
      take([&](const State& next) { return is_on_path(next); }, visit);
    }
    if (!puzzle_.goal(state_)) refuse_path("does not end on a goal");
    if (cost_ != path_.cost) refuse_path("has another cost when it is played");
  }

 private:
  bool is_on_path(const State& state) const {
    if constexpr (has_canonical<P>) {
      if (path_.canonical) return codec_.matches(puzzle_.canonical(state), key_.data());
    }
    return codec_.matches(state, key_.data());
  }

  const State& find_start(const std::vector<State>& starts) {
    path_.get(0, key_.data());
    for (const State& start : starts) {
      if (is_on_path(start)) return start;
    }
    refuse_path("does not begin at a start");
  }

  [[gnu::flatten]] void take_long_move(const auto& visit) {
    const auto step_to = [&](const State& wanted) {
      const KeyOf<P> key = key_of(puzzle_, wanted);
      take([&](const State& next) { return key_of(puzzle_, next) == key; }, visit);
    };
    puzzle_.single_steps(State(state_), codec_.load(key_.data()), step_to);
  }

  /// Takes the first of the cheapest moves to a state that `wanted` accepts.
  void take(const auto& wanted, const auto& visit) {
    const State before = state_;
    Cost cheapest = no_way;
    if (has_cost_type<P> && has_costs_) {
      auto emit = emit_to<P>([&](bool legal, const auto&, const State& next, Cost cost) {
        if (wanted(next) && legal) cheapest = std::min(cheapest, cost);
      });
      puzzle_.successors(before, emit);
    }
    bool taken = false;
    auto emit = emit_to<P>([&](bool legal, const auto& move, const State& next, Cost cost) {
      // Where comparing is cheap it goes first, as the one test whose outcome is hard to guess.
      if (sizeof(State) <= sizeof(Word) && !has_canonical<P> && !wanted(next)) return;
      if (taken || !legal || cost > cheapest || !wanted(next)) return;
      taken = true;
      state_ = next;
      cost_ += has_costs_ ? cost : 1;
      visit(move, before, next, has_costs_ ? cost : 1);
    });
    puzzle_.successors(before, emit);
    if (!taken) refuse_path("holds a move that the rules do not allow");
  }

  const P& puzzle_;
  const Codec<P>& codec_;
  const Path& path_;
  bool has_costs_ = has_costs_of(puzzle_);
  std::array<Word, max_key_words> key_{};
  State state_;
  Cost cost_ = 0;
};

}  // namespace fewest::detail
