// A puzzle behind the `Model` and `Position` interfaces.
#pragma once

#include <fewest/detail/print.hpp>
#include <fewest/detail/replay.hpp>

namespace fewest::detail {

/// A puzzle with its adapter. Models that differ only in their start share one.
template <class P>
struct Adapted {
  explicit Adapted(P rules) : puzzle(std::move(rules)) {}

  const Space& space() const {
    if constexpr (has_own_space<P>) {
      return puzzle.own_space();
    } else {
      return adapter;
    }
  }

  P puzzle;
  Codec<P> codec{puzzle};
  struct Unused {
    Unused(const P& /*unused*/, const Codec<P>& /*unused*/) {}
  };
  std::conditional_t<has_own_space<P>, Unused, PuzzleSpace<P>> adapter{puzzle, codec};
};

template <class P>
class PuzzlePosition final : public Position {
  using State = typename P::State;

 public:
  PuzzlePosition(const Adapted<P>& adapted, State state)
      : adapted_(adapted), puzzle_(adapted.puzzle), state_(std::move(state)) {}

  [[gnu::noinline]] static PositionPtr make(const Adapted<P>& adapted, const State& state) {
    return std::make_shared<PuzzlePosition>(adapted, state);
  }

  const State& state() const { return state_; }

  void key(KeyList& out) const override {
    write_keys<P>(adapted_.codec, out, [&](auto& emit) { emit(state_); });
  }
  bool goal() const override { return puzzle_.goal(state_); }
  std::string name() const override { return name_of(puzzle_, state_); }

  std::string text() const override {
    if constexpr (has_state_text<P>) {
      return puzzle_.state_text(state_);
    } else {
      return name();
    }
  }

  Picture picture() const override {
    if constexpr (has_picture<P>) {
      return puzzle_.picture(state_);
    } else {
      return {};
    }
  }

  std::vector<Choice> choices() const override {
    std::vector<Choice> all;
    for_each_move([&](const auto& move, const State& next, Cost cost) {
      all.push_back({printed(move), words_of(puzzle_, state_, move), cost, make(adapted_, next)});
    });
    return all;
  }

  void follow(std::string_view notation, std::vector<Choice>& out) const override {
    const auto keep = [&](const State& next, Cost cost) {
      out.push_back({std::string(notation), {}, cost, make(adapted_, next)});
    };
    [[maybe_unused]] const std::size_t before = out.size();
    for_each_move([&](const auto& move, const State& next, Cost cost) {
      if constexpr (std::is_same_v<decltype(move), const char&>) {
        if (notation.size() == 1 && notation[0] == move) keep(next, cost);
      } else if (printed(move) == notation) {
        keep(next, cost);
      }
    });
    if constexpr (has_read_move<P>) {
      auto emit = emit_to<P>([&](bool legal, const auto&, const State& next, Cost cost) {
        if (legal) keep(next, counted(cost));
      });
      if (out.size() == before) puzzle_.read_move(state_, notation, emit);
    }
  }

  void edges(Edges& out, std::vector<PositionPtr>* next) const override {
    write_edges<P>(adapted_.codec, 1, true, out, [&](std::size_t, auto& emit) {
      for_each_move([&](const auto&, const State& state, Cost cost) {
        emit.sink(true, 0, state, cost);
        if (next != nullptr) next->push_back(make(adapted_, state));
      });
    });
  }

 private:
  Cost counted(Cost cost) const { return has_costs_of(puzzle_) ? cost : 1; }

  void for_each_move(const auto& visit) const {
    auto emit = emit_to<P>([&](bool legal, const auto& move, const State& next, Cost cost) {
      if (legal) visit(move, next, counted(cost));
    });
    puzzle_.successors(state_, emit);
  }

  const Adapted<P>& adapted_;
  const P& puzzle_;
  State state_;
};

template <class P>
class PuzzleModel final : public Model {
  using State = typename P::State;

 public:
  explicit PuzzleModel(P puzzle) : adapted_(std::make_shared<Adapted<P>>(std::move(puzzle))) {
    for_each_start(adapted_->puzzle, [&](const State& state) { starts_.push_back(state); });
  }
  PuzzleModel(std::shared_ptr<const Adapted<P>> adapted, const State& start)
      : adapted_(std::move(adapted)), starts_(1, start) {}

  const Space& space() const override { return adapted_->space(); }

  void start_keys(KeyList& out) const override {
    write_keys<P>(adapted_->codec, out, [&](auto& emit) {
      for (const State& start : starts_) emit(start);
    });
  }

  std::optional<std::string> why_unsolvable() const override { return why_unsolvable_of(puzzle()); }
  Wording wording() const override { return wording_of(puzzle()); }

  Replay<P> player(const Path& path) const { return {puzzle(), adapted_->codec, starts_, path}; }

  Transcript replay(const Path& path) const override {
    Transcript moves;
    const bool letters = wording().letters;
    moves.text.reserve(space().traits().has_costs ? path.size() : static_cast<Word>(path.cost));
    player(path).run([&](const auto& move, const State&, const State&, Cost) {
      print(moves.text, move);
      if (!letters) moves.text.push_back('\0');
      ++moves.length;
    });
    return moves;
  }

  void walk(const Path& path, Visitor<const Choice&> visit) const override {
    Replay<P> replay = player(path);
    visit({{}, {}, 0, at(replay.state())});
    replay.run([&](const auto& move, const State& before, const State& after, Cost cost) {
      visit({printed(move), words_of(puzzle(), before, move), cost, at(after)});
    });
  }

  std::vector<PositionPtr> starts() const override {
    std::vector<PositionPtr> all(starts_.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = at(starts_[i]);
    return all;
  }

  PositionPtr position(const Word* key) const override { return at(decode(key)); }
  State decode(const Word* key) const { return adapted_->codec.load(key); }

  ModelPtr starting_at(const Position& start) const override {
    return std::make_unique<PuzzleModel>(adapted_,
                                         dynamic_cast<const PuzzlePosition<P>&>(start).state());
  }

  void all_states([[maybe_unused]] KeyList& out) const override {
    if constexpr (has_all_states<P>) {
      write_keys<P>(adapted_->codec, out, [&](auto& emit) { puzzle().all_states(emit); });
    }
  }

  Backdrop backdrop() const override { return backdrop_of(puzzle()); }

  std::optional<Place> place([[maybe_unused]] const Word* key) const override {
    if constexpr (has_map_place<P>) {
      return puzzle().map_place(decode(key));
    } else {
      return std::nullopt;
    }
  }

 private:
  const P& puzzle() const { return adapted_->puzzle; }
  PositionPtr at(const State& state) const { return PuzzlePosition<P>::make(*adapted_, state); }

  std::shared_ptr<const Adapted<P>> adapted_;
  std::vector<State> starts_;
};

}  // namespace fewest::detail
