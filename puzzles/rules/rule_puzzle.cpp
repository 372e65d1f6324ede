#include "puzzles/rules/rule_puzzle.hpp"

#include <fewest/puzzle.hpp>

namespace fewest::rules {
namespace {

/// A move's notation without what people vary as they type it.
std::string loosely(std::string_view notation) {
  std::string text = lower(notation);
  std::erase(text, ' ');
  if (text.ends_with("()")) text.resize(text.size() - 2);
  return text;
}

template <std::size_t Words>
class RulePuzzle {
 public:
  using State = std::array<Word, Words>;
  using Cost = fewest::Cost;

  struct Played {
    const Move* move;
    const std::string& notation() const { return move->notation; }
  };

  RulePuzzle(std::shared_ptr<const RuleSpace> space, std::vector<Values> starts)
      : space_(std::move(space)), starts_(std::move(starts)) {}

  const Space& own_space() const { return *space_; }
  std::size_t key_bits() const { return space_->traits().key_bits; }
  bool has_costs() const { return space_->traits().has_costs; }
  Wording wording() const { return system().wording; }

  void start_states(auto& emit) const {
    for (const Values& values : starts_) {
      State state{};
      space_->pack(values, state.data());
      emit(state);
    }
  }

  bool goal(const State& state) const {
    KeyList goals;
    space_->find_goals(key(state), goals);
    return !goals.empty();
  }

  void successors(const State& state, auto& emit) const {
    // The buffers are borrowed, not shared, since `emit` may come back here.
    thread_local std::pair<Edges, Buffer<std::size_t>> spare;
    auto found = std::move(spare);
    auto& [edges, moves] = found;
    space_->trace(key(state), edges, &moves);
    const Keys targets = edges.targets.keys(key(state).words);
    State next{};
    for (std::size_t i = 0; i < targets.count; ++i) {
      std::copy_n(targets[i], targets.words, next.begin());
      emit(Played{&system().moves[moves[i]]}, next, edges.cost(i));
    }
    spare = std::move(found);
  }

  void read_move(const State& state, std::string_view text, auto& emit) const {
    const auto emit_if_meant = [&](Played played, const State& next, Cost cost) {
      if (loosely(played.notation()) == loosely(text)) emit(played, next, cost);
    };
    successors(state, emit_if_meant);
  }

  std::string move_words(const State& before, Played played) const {
    const std::string words = at(before).say(played.move->words);
    return words.empty() ? played.notation() : words;
  }

  std::string state_name(const State& state) const { return at(state).say(system().state_name); }

  std::string state_text(const State& state) const {
    if (system().board.empty()) return state_name(state);
    Snapshot snapshot = at(state);
    snapshot.check(system().board_faults, "in showing the state");
    return std::string(trim_end(snapshot.say(system().board)));
  }

 private:
  const System& system() const { return space_->system(); }
  Keys key(const State& state) const {
    return {state.data(), 1, Words == 1 ? 1 : space_->traits().words()};
  }
  Snapshot at(const State& state) const { return {system(), space_->unpack(state.data())}; }

  std::shared_ptr<const RuleSpace> space_;
  std::vector<Values> starts_;
};

}  // namespace

ModelPtr make_model(std::shared_ptr<const RuleSpace> space, std::vector<Values> starts) {
  if (space->traits().words() == 1)
    return adapt(RulePuzzle<1>(std::move(space), std::move(starts)));
  return adapt(RulePuzzle<max_key_words>(std::move(space), std::move(starts)));
}

}  // namespace fewest::rules
