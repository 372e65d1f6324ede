// Counts and lists the optimal solutions.
#include <fewest/insight.hpp>

#include "solver/insight/optimal_moves.hpp"
#include "solver/prepare.hpp"

namespace fewest {
namespace {

/// Calls `use` if there is a solution, and says in `outcome` how the search ended.
void with_optimal_moves(const Model& model, const Options& options, Outcome& outcome,
                        Visitor<OptimalStates&, const OptimalMoves&, Watch&> use) {
  const Traits& traits = model.space().traits();
  Context context(options, traits);
  context.run(outcome, [&] {
    if (is_proved_unsolvable(model, outcome)) return;
    const KeyList starts = prepare(model, options);
    const Problem problem{model.space(), starts.keys(traits.words()), context};
    OptimalStates optimal(problem);
    if (optimal.states().size() == 0) {
      mark_exhausted(outcome);
      return;
    }
    use(optimal, OptimalMoves(problem, optimal), context.watch);
    outcome.status = Status::solved;
  });
}

/// A depth-first walk through the puzzle's own moves. It takes only those that keep to an optimal
/// path, so it never backs out of a dead end.
class Lister {
 public:
  Lister(const OptimalStates& optimal, Watch& watch, const SolutionVisitor& visit)
      : optimal_(optimal), watch_(watch), visit_(visit) {}

  /// `no_id` for a position that is on no optimal path.
  Id id_of(const Position& position) {
    key_.clear();
    position.key(key_);
    optimal_.states().find(key_.keys(optimal_.states().keys().words), ids_);
    return ids_[0];
  }

  /// Returns false once the visitor has had enough.
  bool list_from(const PositionPtr& start) {
    untried_.push_back({{{}, {}, 0, start}, id_of(*start), 0});
    while (!untried_.empty()) {
      Branch branch = std::move(untried_.back());
      untried_.pop_back();
      steps_.resize(branch.depth);
      steps_.push_back(std::move(branch.choice));
      if (!enter(*steps_.back().next, branch.id)) return false;
    }
    return true;
  }

 private:
  struct Branch {
    Choice choice;
    Id id;
    std::size_t depth;
  };

  bool enter(const Position& position, Id id) {
    watch_.pace(1);
    if (position.goal()) return visit_(steps_, optimal_.optimum(), watch_.report());
    const auto first = static_cast<std::ptrdiff_t>(untried_.size());
    for (Choice& choice : position.choices()) {
      const Id next = id_of(*choice.next);
      if (!optimal_.continues(id, choice.cost, next)) continue;
      untried_.push_back({std::move(choice), next, steps_.size()});
    }
    std::reverse(untried_.begin() + first, untried_.end());
    return true;
  }

  const OptimalStates& optimal_;
  Watch& watch_;
  const SolutionVisitor& visit_;
  std::vector<Choice> steps_;
  std::vector<Branch> untried_;
  KeyList key_;
  Buffer<Id> ids_;
};

}  // namespace

SolutionCount count_solutions(const Model& model, const Options& options) {
  SolutionCount result;
  with_optimal_moves(model, options, result,
                     [&](OptimalStates& optimal, const OptimalMoves& moves, Watch&) {
                       result.path = optimal.path ? std::move(*optimal.path) : moves.least_path();
                       result.count = moves.is_endless() ? "infinite" : moves.count();
                     });
  return result;
}

Outcome for_each_solution(const Model& model, const Options& options,
                          const SolutionVisitor& visit) {
  const auto list = [&](OptimalStates& optimal, const OptimalMoves& moves, Watch& watch) {
    if (moves.is_endless()) {
      throw Error("there is no end to the optimal solutions: moves that cost nothing form a loop");
    }
    Lister lister(optimal, watch, visit);
    Array<bool> listed(watch, optimal.states().size());
    for (const PositionPtr& start : model.starts()) {
      const Id id = lister.id_of(*start);
      if (id == no_id || std::exchange(listed[id], true)) continue;
      if (!lister.list_from(start)) return;
    }
  };
  Outcome outcome;
  with_optimal_moves(model, options, outcome, list);
  return outcome;
}

}  // namespace fewest
