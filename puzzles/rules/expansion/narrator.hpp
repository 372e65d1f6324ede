// A rule file's states and moves in words. They come from running its own statements on one state.
#pragma once

#include "puzzles/rules/expansion/expander.hpp"
#include "puzzles/rules/expansion/runner.hpp"
#include "puzzles/rules/expansion/state_reader.hpp"

namespace fewest::rules {

class FileNarrator final : public Narrator {
 public:
  /// How a move came from its rule.
  struct Origin {
    const Syntax* rule;
    std::vector<Value> arguments;
  };

  FileNarrator(Scope scope, std::vector<Origin> origins)
      : scope_(std::move(scope)), origins_(std::move(origins)) {}

  /// For one that several instances share: its errors name none of them.
  void forget_instance() { scope_.origin = Scope{}.origin; }

  std::string name(const Values& state) const override {
    Run run(*this, state, "in the state");
    return run.name();
  }

  std::optional<Values> read_name(std::string_view text) const override {
    std::optional<Values> state = StateReader(scope_, text).read();
    if (state) require_allowed(*state);
    return state;
  }

  std::optional<std::string> board(const Values& state) const override {
    if (!scope_.file->has(Kind::show)) return std::nullopt;
    Run run(*this, state, "in showing the state");
    std::string text;
    run.runner.words = &text;
    for_each(Kind::show, [&](const Syntax& show) { run.runner.execute(show[0]); });
    return text;
  }

  Sketch sketch(const Values& state) const override {
    Sketch drawn;
    Run run(*this, state, "in showing the state");
    run.runner.sketch = &drawn;
    for_each(Kind::show, [&](const Syntax& show) { run.runner.execute(show[0]); });
    return drawn;
  }

  std::string words(const Action& move, const Values& state) const override {
    Run run(*this, state, "in move " + move.notation + " from the state");
    std::string text;
    run.runner.words = &text;
    run.unroller.locals = origins_[move.number].arguments;
    run.runner.execute((*origins_[move.number].rule)[4]);
    return text;
  }

  void try_move(const Action& move, const Values& state) const override {
    const auto& [rule, arguments] = origins_[move.number];
    Run run(*this, state, "in move " + move.notation + " from the state");
    run.unroller.locals = arguments;
    if ((*rule)[2].is_there() && run.unroller.truth((*rule)[2]) == never) return;
    run.runner.make_move(*rule);
    Values next(state.size());
    for (Integer i = 0; Integer& value : next) value = run.store.get({i++}).offset;
    broken_requirement(next, "after move " + move.notation + " to the state");
  }

  void try_goal(const Values& state) const override {
    Run run(*this, state, "in the state");
    bool is_goal = false;
    for_each(Kind::goal, [&](const Syntax& goal) {
      is_goal = is_goal || run.unroller.truth(goal[0]) == always;
    });
  }

  void try_bound(const Values& state) const override {
    Run run(*this, state, "in the state");
    for_each(Kind::bound, [&](const Syntax& bound) { run.unroller.number(bound[0]); });
  }

  void require_allowed(const Values& start) const {
    if (const Syntax* broken = broken_requirement(start, "in the start state")) {
      throw mistake(scope_.file->source, broken->text, "the start breaks this requirement: {}{}",
                    name(start), scope_.origin());
    }
  }

 private:
  /// An interpreter at one state. `during` is followed by the state's name in an error.
  struct Run {
    Run(const FileNarrator& narrator, const Values& state, std::string during)
        : scope(narrator.scope_),
          system{scope.file->source},
          store(system, state),
          unroller(*scope.file, scope.globals, system,
                   [&narrator, &state, when = std::move(during)] {
                     return fmt::format(", {} {}{}", when, narrator.name(state),
                                        narrator.scope_.origin());
                   }),
          runner(unroller, system.graph) {
      unroller.state = &store;
      system.step_limit = steps_per_round * max_rounds + more_steps_per_byte * scope.input_bytes;
    }

    std::string name() {
      std::string text;
      for (const Syntax& declaration : scope.file->declarations) {
        if (declaration.kind != Kind::variable) continue;
        text.append(text.empty() ? "" : " ").append(declaration[0].text) += '=';
        unroller.say(unroller.read(scope.globals[declaration[0].slot], declaration.text), text,
                     declaration.text, ",");
      }
      return text;
    }

    /// So that an endless loop meets its own limit first.
    static constexpr std::size_t steps_per_round = 200;

    const Scope& scope;
    System system;
    Store store;
    Unroller unroller;
    Runner runner;
  };

  void for_each(Kind kind, const auto& visit) const {
    for (const Syntax& declaration : scope_.file->declarations) {
      if (declaration.kind == kind) visit(declaration);
    }
  }

  const Syntax* broken_requirement(const Values& state, std::string during) const {
    Run run(*this, state, std::move(during));
    const Syntax* broken = nullptr;
    for_each(Kind::requirement, [&](const Syntax& requirement) {
      if (broken == nullptr && run.unroller.truth(requirement[0]) == never)
        broken = &requirement[0];
    });
    return broken;
  }

  Scope scope_;
  std::vector<Origin> origins_;  // by a move's number
};

}  // namespace fewest::rules
