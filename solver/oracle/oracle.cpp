#include <fewest/text.hpp>

#include "solver/oracle/knowledge.hpp"
#include "solver/oracle/max_depth.hpp"

#include <ranges>

namespace fewest {
namespace {

/// Any other search was asked for by name, or keeps its states elsewhere.
bool may_look_up(const Options& options) {
  return options.algorithm == Algorithm::automatic && options.visited == Visited::automatic &&
         options.work_dir.empty() && options.cluster == nullptr;
}

/// The several searches of one question share its time, and each is exact.
Options for_each_search(Options options) {
  options.since = options.since.value_or(std::chrono::steady_clock::now());
  options.within = 0;
  return options;
}

/// For those after the first.
Options for_further_search(Options options) {
  options.self_check = false;
  options.work_dir.clear();
  options.on_solution = nullptr;
  return options;
}

struct GaveUp {
  Outcome outcome;
};

bool is_within(const Oracle& oracle, const Model& from, Cost cost, Options options) {
  if (cost < 0) return false;
  if (const std::optional<Cost> known = oracle.look_up(from)) return *known <= cost;
  options.max_depth = max_depth_for(cost, from.space().traits());
  const Solution solution = oracle.solve(from, options);
  if (solution.status == Status::limit && solution.limit != Limit::depth) throw GaveUp{solution};
  return solution.status == Status::solved && solution.path.cost <= cost;
}

}  // namespace

Oracle::Oracle(const Model& model) : model_(model), knowledge_(std::make_unique<Knowledge>()) {}
Oracle::Oracle(Oracle&& other) noexcept = default;
Oracle& Oracle::operator=(Oracle&& other) noexcept = default;
Oracle::~Oracle() = default;

ModelPtr Oracle::adopt(const Model& other) const {
  if (knows(other)) return std::make_unique<Model>(other);
  const Rulebook& rules = model_.rules();
  const std::string name = rules.space_name();
  if (name.empty() || name != other.rules().space_name() || other.starts().size() > 1)
    return nullptr;
  PositionPtr start;
  try {
    start = rules.read_state(other.starts()[0]->name());
  } catch (const Error&) {
    return nullptr;
  }
  // A proof that is only about the other's start would be lost.
  if (!start || (other.why_unsolvable() && !start->why_lost())) return nullptr;
  return read_as(other.reading, model_.starting_at(std::move(start)));
}

std::optional<Cost> Oracle::look_up(const Model& from) const {
  if (!knows(from)) throw Error("this oracle was made from another instance of the puzzle");
  const auto lock = knowledge_->take_turn(from);
  return knowledge_->look_up(from).transform([](const auto& entry) { return entry.distance; });
}

void Oracle::expect(std::span<const ModelPtr> questions) const {
  const auto lock = knowledge_->take_turn(model_);
  thread_local KeyList keys;
  keys.clear();
  for (const ModelPtr& from : questions) {
    if (from && knows(*from)) from->starts()[0]->key(keys);
  }
  knowledge_->prefetch(keys.keys(model_.space().traits().words()));
}

void Oracle::settle(std::uint64_t questions_to_come, const Options& options) {
  const auto lock = knowledge_->take_turn(model_);
  knowledge_->settle(model_, options, may_look_up(options) ? questions_to_come : 0);
}

Solution Oracle::solve(const Model& from, const Options& options) const {
  if (!knows(from)) throw Error("this oracle was made from another instance of the puzzle");
  const auto lock = knowledge_->take_turn(from);
  const auto known = may_look_up(options) ? knowledge_->learn(from, options) : std::nullopt;
  if (!known) return knowledge_->search(from, options);
  const Traits& traits = from.space().traits();
  Solution solution;
  solution.lower_bound = known->distance;
  solution.stats.goal_table = known->table->size();
  if (known->distance == no_way) {
    if (options.self_check && !knowledge_->has_checked_loss.exchange(true))
      return knowledge_->search(from, options);
    solution.status = Status::unsolvable;
    solution.reason = from.why_unsolvable().value_or(no_goal_in_reach);
    return solution;
  }
  KeyList key;
  std::optional<Path> path;
  if (known->distance <= max_cost_of(options, traits))
    path = known->table->path_from(fetch_key(*known->start, key)[0], known->distance);
  if (!path) return knowledge_->search(from, options);
  solution.status = Status::solved;
  solution.path = *std::move(path);
  solution.stats.best = solution.stats.lower_bound = solution.stats.depth =
      static_cast<double>(known->distance) / static_cast<double>(traits.cost_scale);
  if (options.on_solution) options.on_solution(solution);
  return solution;
}

Advice Oracle::ask(const Model& from, const Options& options) const {
  const auto lock = knowledge_->take_turn(from);
  const Options exact = for_each_search(options);
  Advice advice{solve(from, exact)};
  if (advice.status != Status::solved) return advice;
  const Options further = for_further_search(exact);
  const auto add_best = [&](const LegalMove& move) {
    if (is_within(*this, *from.starting_at(move.next()), advice.distance() - move.cost, further))
      advice.best_moves.push_back(move.choice());
  };
  try {
    for (const PositionPtr& start : from.starts()) {
      if (!start->goal()) start->for_each_move(add_best);
    }
  } catch (const GaveUp& search) {
    static_cast<Outcome&>(advice) = {Status::limit, search.outcome.limit,
                                     search.outcome.reason + " after one of the first moves",
                                     advice.stats};
    advice.best_moves.clear();
  }
  return advice;
}

Score Oracle::score(const Model& from, std::string_view moves, const Options& options) const {
  const auto lock = knowledge_->take_turn(from);
  Score score;
  const Options exact = for_each_search(options);
  const Options further = for_further_search(exact);
  const auto distance = [&](const Model& model, const Options& chosen) {
    const Solution solution = solve(model, chosen);
    if (solution.status == Status::limit) throw GaveUp{solution};
    return solution.lower_bound;
  };
  const auto play = [&](std::size_t count) {
    Verdict verdict;
    if (auto limit = within_limits(exact, [&] { verdict = verify(from, moves, {}, count); }))
      throw GaveUp{*limit};
    return verdict;
  };
  const auto is_on_course = [&](std::size_t count) {
    return std::ranges::any_of(play(count).reached, [&](const Arrival& way) {
      return is_within(*this, *from.starting_at(way.position), score.optimum - way.cost, further);
    });
  };
  try {
    score.verdict = play(absent);
    score.optimum = distance(from, exact);
    Cost least_in_all = no_way;
    for (const Arrival& way : score.verdict.reached) {
      if (score.optimum == no_way) break;
      const Cost left = distance(*from.starting_at(way.position), further);
      score.remaining = std::min(score.remaining, left);
      least_in_all = std::min(least_in_all, way.cost + left);
    }
    const std::size_t legal = score.verdict.length;
    if (least_in_all > score.optimum) {
      // No later move makes up for a mistake, so bisection finds the first.
      const auto numbers = std::views::iota(std::size_t{1}, legal);
      score.first_mistake =
          1 + static_cast<std::size_t>(std::ranges::partition_point(numbers, is_on_course) -
                                       numbers.begin());
    } else if (!score.verdict.is_legal) {
      score.first_mistake = legal + 1;
    }
    score.status = score.optimum == no_way ? Status::unsolvable : Status::solved;
  } catch (const GaveUp& search) {
    static_cast<Outcome&>(score) = search.outcome;
  }
  return score;
}

}  // namespace fewest
