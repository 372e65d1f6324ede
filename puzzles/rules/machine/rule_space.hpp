// A system as a state space. One run over a batch tests every guard; the keys that pass a guard
// are gathered and changed in place by that move's effect; a last run drops what breaks a
// `require`.
#pragma once

#include "puzzles/rules/analysis/factoring.hpp"
#include "puzzles/rules/analysis/proofs.hpp"
#include "puzzles/rules/machine/program.hpp"

namespace fewest::rules {

class RuleSpace final : public Space {
 public:
  RuleSpace(System system, std::shared_ptr<const Narrator> narrator, const Facts& facts,
            Evaluator evaluator = evaluators().back());

  void expand(Keys from, KeyList& out) const override;
  void edges(Keys from, Edges& out) const override { trace(from, out, nullptr); }
  void loose_edges(Keys from, LooseEdges& out) const override;
  void find_goals(Keys batch, KeyList& out) const override;

  /// `edges`, and which of the system's moves each of them is.
  void trace(Keys from, Edges& out, Buffer<std::size_t>* moves) const;

  const System& system() const { return system_; }
  const Narrator& narrator() const { return *narrator_; }
  void pack(const Values& values, Word* key) const;
  Values unpack(const Word* key) const;

 private:
  struct Scratch;

  void offer_factored(const Facts& facts);
  Scratch& scratch() const;
  bool run(Routine routine, Word* keys, std::size_t count, Scratch& scratch) const;
  bool make_move(std::span<const Answer> passed, Keys batch, KeyList& out, bool traced,
                 Scratch& scratch) const;
  bool add_successors(Keys batch, KeyList& out, bool traced, Scratch& scratch) const;
  bool drop_forbidden(KeyList& out, std::size_t first, bool traced, Scratch& scratch) const;
  void add_all_successors(Keys batch, KeyList& out, bool traced, Scratch& scratch) const;
  void find_bounds(Keys batch, Cost* out) const;
  [[noreturn]] void explain_failure(Keys batch, Visitor<const Values&> try_state) const;

  System system_;
  std::shared_ptr<const Narrator> narrator_;
  Program program_;
  Evaluator evaluator_;
  std::size_t lanes_, batch_;  // the keys of one run, and those whose moves are made together
  KeyList goals_;
  std::optional<Factoring> factoring_;
};

}  // namespace fewest::rules
