// Changes course when the first search turns out long, or runs out of memory.
//
// Once it has cost several times what that takes, a factored puzzle is analysed. A search with the
// derived bounds then runs beside the blind one, and whichever proves more for its work gets most
// of the turns. Work is counted in states, so the same search wins on every run.
// A `Finder` gets some turns too, so that there is a solution to show if the best is out of reach.
#include "solver/anytime/finder.hpp"
#include "solver/anytime/terms.hpp"
#include "solver/factored/derived_space.hpp"
#include "solver/search/entrant.hpp"

namespace fewest {
namespace {

/// Analysis may take one part in so many of the work. If that is not enough, it waits for more.
constexpr std::uint64_t least_analysis = 1 << 14, analysis_part = 4, analysis_delay = 4,
                        last_analysis_after = 1 << 28;
/// The one that is ahead gets so many times the work of the other, and more as its lead grows.
constexpr double leaders_turns = 4;
/// The one that is behind gets at least such a share. Bounds improve with work, so they get more.
constexpr double least_blind_share = 1.0 / 32, least_informed_share = 1.0 / 10;
/// A* proves its start's bound for nothing, and may be slow from there on.
constexpr double a_star_handicap = 3;
/// IDA* goes on alone, and shares tables with other searches, once it is so many times ahead.
constexpr double decisive_lead = 24;
/// With only IDA* left, a pass that takes so many times all the work before it shows no hope.
constexpr std::uint64_t hopeless_pass = 8;

/// Where any good solution will do, analysis comes so many times sooner.
constexpr std::uint64_t haste = 8;

bool is_hurried(const Context& context) { return context.options.within > 0; }

/// Where bit arrays take the whole space in a second or two, there is less to gain. By the longest
/// wait, a search of a still smaller one is so near its end that it is left to finish.
std::uint64_t first_analysis_after(const Problem& problem) {
  constexpr std::uint64_t small_space = 1 << 28, longest_wait = 128, near_the_end = 4;
  const std::uint64_t size = problem.space.traits().dense_size,
                      least = problem.context.first_analysis_after, most = longest_wait * least;
  const std::uint64_t wait = size <= near_the_end * most ? size : size <= small_space ? most : 0;
  return std::max(wait, least) / (is_hurried(problem.context) ? haste : 1);
}

/// With no dense index to tempt the chooser, since the blind search has its own entrant.
class ForBounds final : public View {
 public:
  ForBounds(const Space& inner, bool keeps_symmetry) : View(inner) {
    traits_.dense_size = 0;
    numbering = {};
    if (!keeps_symmetry) shortcuts.make_canonical = nullptr;
  }
};

class Contest final : public PathSearch {
 public:
  explicit Contest(const Problem& problem) : problem_(problem), context_(problem.context) {
    context_.is_contest = false;
    const Algorithm named = context_.options.algorithm;
    if (uses_bound(named) && problem.space.factored && !problem.space.bounds) {
      derive(last_analysis_after / analysis_part);
      analysis_after_ = ~std::uint64_t{0};
    }
    first_.emplace(named, derived_ ? with(*derived_) : problem);
    context_.progress.ceiling = no_way;
  }

  bool step() override {
    if (finder_is_due()) {
      find();
    } else if (!first_) {
      throw LimitReached(Limit::memory);
    } else if (!step_exactly()) {
      return false;
    }
    context_.allow(context_.progress.stats.states = states());
    if (!finder_ || context_.progress.complete_to + 1 < finder_->cost() || !is_repeatable())
      return true;
    context_.progress.best = finder_->best();
    return false;
  }

 private:
  bool step_exactly() {
    if (problem_.space.factored && first_->work >= analysis_after_) analyse();
    std::optional<Entrant>& next = second_ ? whose_turn() : first_;
    const Cost proved = next->proved;
    try {
      if (!next->step()) return looks_for_slips(*next) || finish(*next);
    } catch (const std::bad_alloc& failure) {
      if (limit_of(failure) != Limit::memory) throw;
      if (!make_do_without(next)) give_up();
      return true;
    }
    if (hope_ends_ && next->proved > proved) hope_ends_ = hopeless_pass * next->work;
    if (hope_ends_ && next->work > *hope_ends_) give_up();
    return true;
  }

  /// If derived tables have proved that there is no way, a search without them has the last word.
  bool looks_for_slips(const Entrant& done) {
    if (context_.progress.best || has_solution() || done.stats.tables.count == 0 || !derived_ ||
        !derived_->may_hide_slips())
      return false;
    if (second_) retire(second_);
    retire(first_);
    finder_.reset();
    derived_.reset();
    context_.is_contest = false;
    enter(first_, problem_.space.bounds ? Algorithm::astar : best_without_bound(problem_.space),
          problem_.space, 0);
    return true;
  }

  /// Only the finder is left.
  void give_up() {
    last_work_ = exact_work();
    if (second_) retire(second_);
    retire(first_);
  }

  const Space& informed() const { return derived_ ? *derived_ : problem_.space; }
  double exact_work() const {
    return first_ ? first_->work_ahead() + (second_ ? second_->work_ahead() : 0) : last_work_;
  }
  /// The work of an IDA* that runs alone varies with the threads, and with it the finder's turns.
  bool is_repeatable() const {
    return second_ || !first_ || first_->stats.algorithm != Algorithm::idastar;
  }

  bool has_solution() const { return finder_ && finder_->best(); }
  /// The one with bounds, if there is one.
  const std::optional<Entrant>& latest() const { return second_ ? second_ : first_; }

  FinderTerms finder_terms() const {
    const bool may_end_search = first_ && uses_bound(latest()->stats.algorithm) &&
                                is_repeatable() && !races_bit_arrays(problem_.space);
    return FinderTerms::of(context_.options,
                           {has_solution(), bool{problem_.space.hints}, may_end_search, !first_});
  }

  /// The first step proves the start's bound, and settles what is easy.
  bool finder_is_due() const {
    if (!informed().bounds || (first_ && states() == 0)) return false;
    const FinderTerms terms = finder_terms();
    // Tables that were only read buy it no turns, unless a limit or a proof may need its solution.
    const bool is_idle = terms.is_for_interruption && !is_repeatable();
    const std::uint64_t spared = is_idle ? context_.progress.spared_work : 0;
    return terms.allow(finder_ ? finder_->work() : 0, exact_work() - static_cast<double>(spared)) &&
           (!finder_ || finder_->can_go_on(terms.memory_share));
  }

  void find() {
    if (!finder_) finder_.emplace(problem_, informed());
    if (latest() && latest()->bound() != nullptr) finder_->borrow(*latest()->bound());
    finder_->step(finder_terms().memory_share);
    if (is_repeatable()) context_.progress.ceiling = finder_->cost();
  }

  Problem with(const Space& space) const { return {space, problem_.starts, context_}; }
  bool is_named() const { return context_.options.algorithm != Algorithm::automatic; }
  std::uint64_t states() const {
    return retired_states_ + (finder_ ? finder_->states() : 0) + (first_ ? first_->states : 0) +
           (second_ ? second_->states : 0);
  }
  void retire(std::optional<Entrant>& entrant) {
    retired_states_ += entrant->states;
    entrant.reset();
  }

  void derive(std::uint64_t most_work) {
    try {
      if (auto task = problem_.space.factored(problem_.starts, most_work))
        derived_.emplace(problem_, std::move(task), most_work);
    } catch (const std::bad_alloc& failure) {
      if (limit_of(failure) != Limit::memory) throw;
    }
  }

  void analyse() {
    const std::uint64_t work = first_->work;
    const std::uint64_t allowance = analysis_after_ / analysis_part;
    derive(std::max(is_hurried(context_) ? allowance * haste * haste : allowance, least_analysis));
    const bool is_over = derived_ || analysis_after_ >= last_analysis_after;
    analysis_after_ =
        is_over ? ~std::uint64_t{0} : std::max(analysis_after_, least_analysis) * analysis_delay;
    if (!derived_) return;
    if (finder_) finder_->inform(*derived_);
    const Algorithm running = first_->stats.algorithm;
    const bool has_tables = derived_->bounds.patterns && !problem_.space.bounds.patterns;
    if (running == Algorithm::idastar) {
      // Its count of states varies with the threads, so its path must not change with the course.
      if (has_tables) enter(first_, running, for_bounds(!derived_->is_mirrored()), work);
    } else if (is_named()) {
      enter(first_, running, *derived_, work);
    } else if (!uses_bound(running) || races_bit_arrays(problem_.space)) {
      if (derived_->is_mirrored() || derived_->shortcuts.reflect || uses_bound(running)) {
        auto history = uses_bound(running) ? decltype(first_->history){} : first_->history;
        enter(first_, best_without_bound(*derived_), *derived_, 0);
        first_->history = std::move(history);
      }
      context_.is_contest = derived_->bounds && (has_tables || uses_bound(running));
      if (context_.is_contest) enter(second_, Algorithm::automatic, for_bounds(true), 0);
    } else if (has_tables || derived_->is_mirrored()) {
      enter(first_, Algorithm::automatic, for_bounds(true), work);
    }
  }

  const Space& for_bounds(bool keeps_symmetry) {
    return for_bounds_.emplace(*derived_, keeps_symmetry);
  }

  void enter(std::optional<Entrant>& place, Algorithm algorithm, const Space& space,
             std::uint64_t work) {
    if (place) retire(place);
    place.emplace(algorithm, with(space), work);
  }

  /// The first is blind, and the second has bounds.
  std::optional<Entrant>& whose_turn() {
    const bool is_ida_star = second_->stats.algorithm == Algorithm::idastar;
    const double lead = first_->work_to_prove(second_->proved + 1) /
                        static_cast<double>(second_->work + 1) /
                        (is_ida_star ? 1 : a_star_handicap);
    if (is_ida_star && second_->proved >= first_->proved && lead >= decisive_lead) {
      leave_alone(first_);
      return first_;
    }
    const double informed_per_blind =
        std::clamp(lead * lead * (lead >= 1 ? leaders_turns : 1 / leaders_turns),
                   least_informed_share, 1 / least_blind_share);
    return second_->work_ahead() <= informed_per_blind * first_->work_ahead() ? second_ : first_;
  }

  /// The one that is left is then the first.
  void leave_alone(std::optional<Entrant>& loser) {
    retire(loser);
    if (!first_) first_.emplace(std::move(*second_));
    second_.reset();
    context_.is_contest = false;
  }

  /// Returns whether there is another way, which needs less memory.
  bool make_do_without(std::optional<Entrant>& starved) {
    if (is_named() || problem_.space.interning || hope_ends_) return false;
    const std::uint64_t work = first_->work + (second_ ? second_->work : 0);
    if (second_) {
      leave_alone(starved);
      if (first_->stats.algorithm == Algorithm::idastar) hope_ends_ = hopeless_pass * work;
      return true;
    }
    const Space& space = informed();
    if (!space.bounds || starved->stats.algorithm == Algorithm::idastar) return false;
    enter(first_, Algorithm::idastar, space, work);
    hope_ends_ = hopeless_pass * work;
    analysis_after_ = ~std::uint64_t{0};
    return true;
  }

  bool finish(const Entrant& winner) {
    std::optional<Path>& path = context_.progress.best;
    if (path && derived_ && derived_->is_mirrored() &&
        path->moves == Traits::Moves::between_canonical_forms)
      path = derived_->unfold(*path, problem_.starts);
    if (!path && finder_) path = finder_->best();
    context_.progress.stats = winner.stats;
    context_.progress.stats.states = states();
    return false;
  }

  Problem problem_;
  Context& context_;
  std::uint64_t analysis_after_ = first_analysis_after(problem_);
  std::optional<DerivedSpace> derived_;
  std::optional<ForBounds> for_bounds_;
  std::optional<Entrant> first_, second_;
  std::optional<Finder> finder_;
  double last_work_ = 0;
  std::uint64_t retired_states_ = 0;
  std::optional<std::uint64_t> hope_ends_;  // the work at which the last search gives up
};

}  // namespace

std::unique_ptr<PathSearch> best_search(const Problem& problem) {
  const Context& context = problem.context;
  const Algorithm algorithm = choose(problem.space, context, Aim::one_path);
  if (context.uses_folder || !context.ranks.alone()) return search_by(algorithm, problem);
  const bool is_plain = context.options.algorithm != Algorithm::automatic && !uses_bound(algorithm);
  if (is_plain || (!problem.space.factored && !problem.space.bounds))
    return search_by(context.options.algorithm, problem);
  return std::make_unique<Contest>(problem);
}

}  // namespace fewest
