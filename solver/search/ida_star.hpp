// IDA*: depth-first passes under a rising limit on cost plus bound, in almost no memory.
#pragma once

#include "solver/search/descent.hpp"
#include "solver/search/path_search.hpp"
#include "solver/visited/layers.hpp"

namespace fewest {

class IdaStar final : public PathSearch {
 public:
  explicit IdaStar(const Problem& problem)
      : problem_(problem), context_(problem.context), bound_(problem.space, context_) {
    descents_.emplace_back(problem.space, bound_, move_pairs_);
    context_.progress.stats.skips_move_pairs = move_pairs_ != nullptr;
  }

  bool step() override {
    try {
      has_tasks() ? run_tasks() : begin_pass();
    } catch (const std::bad_alloc&) {
      if (!answer_) throw;
      winner_ = 0;  // no cheaper path was left for the tasks before it to find
    }
    context_.progress.stats.states = generated_;
    if (has_tasks()) return true;
    if (!answer_) return end_pass();
    context_.progress.complete(answer_->cost - 1, generated_);
    context_.progress.best = std::move(answer_);
    return false;
  }

  const Bound* bound() const override { return &bound_; }

 private:
  /// The successors of a batch take about this many words. Batches dwindle on the way down, so they
  /// must start large.
  static constexpr std::size_t batch_words = 8192;
  /// A pass is cut into tasks at the first level that holds this many states.
  static constexpr std::size_t task_level_states = 1024;
  /// A task's share of the pass before, in states generated. Two tasks' worth is worth two threads.
  static constexpr std::uint64_t task_work = 1 << 14;
  static constexpr std::size_t least_task_states = 4;
  /// A descent pauses after so many states, which ends the step.
  static constexpr std::uint64_t step_work = 1 << 17;
  /// In a contest there are so many whatever the threads, and each has one task a step.
  static constexpr std::size_t contest_descents = 8;

  /// The breadth-first search beside the passes gets one state for so many of theirs, and none in a
  /// search that is still tiny. It gets more where it stands in for the blind search that a puzzle
  /// without a bound of its own would have had. Its next layer is taken to be so many times its
  /// last.
  static constexpr std::uint64_t states_per_flooded = 128, states_per_stand_in = 24;
  static constexpr std::uint64_t least_before_flood = 4096;
  static constexpr std::uint64_t flood_growth = 8;

  bool has_costs() const { return problem_.space.traits().has_costs; }

  std::uint64_t account(Descent& descent) {
    const std::uint64_t work = std::exchange(descent.generated, 0);
    const std::uint64_t shared = bound_.share_work(work);
    if (shared > 0 && bound_.is_outgrown(shared)) outgrown_ = true;
    context_.allow(generated_ += work);
    poll();
    return work;
  }

  /// Goes down level by level until one is wide enough to be cut into tasks.
  void begin_pass() {
    if (may_share()) bound_.join_family();
    const std::uint64_t work = std::max(generated_.load(), bound_.share_work(0)) + expected_work();
    while (bound_.is_outgrown(work)) {
      bound_.upgrade();
      pass_before_ = 0;
    }
    outgrown_ = false;
    generated_before_ = generated_;
    winner_ = Descent::no_task;
    for (Descent& descent : descents_) descent.begin_pass(limit_);

    Descent& first = descents_[0];
    top_.clear();
    top_.emplace_back().resize(problem_.starts.count, problem_.starts.words);
    std::copy_n(problem_.starts.data, top_[0].keys.size(), top_[0].keys.data());
    first.prune(top_[0]);
    for (tasks_ = next_task_ = 0; tasks_ == 0;) {
      const DescentLevel& level = top_.back();
      answer_ = first.find_goal(level);
      account(first);
      if (answer_ || level.size() == 0) return;
      level.size() >= task_level_states ? cut_into_tasks(level)
                                        : first.expand(level, 0, level.size(), top_.emplace_back());
    }
  }

  /// With costs the path depends on the bound, so no other search's work may change that.
  bool may_share() const { return !has_costs() && !context_.is_contest; }
  bool is_large() const {
    return std::max(last_pass_, generated_ - generated_before_) > 2 * task_work;
  }

  /// Of the next pass, if it grows as the last did and may be the last itself.
  std::uint64_t expected_work() const {
    constexpr std::uint64_t max_growth = 16;
    return pass_before_ == 0 ? 0 : last_pass_ * std::min(last_pass_ / pass_before_, max_growth) / 2;
  }

  void cut_into_tasks(const DescentLevel& level) {
    constexpr std::size_t sampled = 8;
    task_states_ =
        std::max<std::size_t>(level.size() / (1 + last_pass_ / task_work), least_task_states);
    tasks_ = (level.size() + task_states_ - 1) / task_states_;
    Edges sample;
    problem_.space.edges(level.keys.keys(problem_.starts.words).slice(0, sampled), sample);
    batch_states_ = 1 + batch_words * sampled / (sample.targets.size() + sampled);
  }

  /// Once there is a winner, the tasks before it must run to their end.
  bool is_wanted(std::size_t task) const { return task < winner_ && (answer_ || !outgrown_); }
  bool has_next_task() const { return next_task_ < tasks_ && is_wanted(next_task_); }
  bool has_tasks() const {
    return has_next_task() ||
           std::ranges::any_of(descents_, [&](const Descent& one) { return is_wanted(one.task); });
  }

  /// Of the tasks that find a goal, the first in order wins, not the first in time.
  void run_tasks() {
    const bool is_contest = context_.is_contest;
    while (is_large() &&
           descents_.size() < (is_contest ? contest_descents : context_.workers.count()))
      descents_.emplace_back(problem_.space, bound_, move_pairs_).begin_pass(limit_);
    std::mutex mutex;
    const auto take_task = [&](Descent& descent) {
      std::unique_lock lock(mutex);
      if (is_wanted(descent.task)) return true;
      if (!has_next_task()) return false;
      const std::size_t task = next_task_++;
      lock.unlock();
      descent.begin_task(task, top_.back(), task * task_states_, task_states_);
      return true;
    };
    std::vector<Descent*> busy;
    for (Descent& descent : descents_) {
      if (take_task(descent)) busy.push_back(&descent);
    }
    // Outside a contest they pause together, so that a quick thread does not wait for a slow one.
    std::atomic<std::uint64_t> joint_work{0};
    const std::uint64_t enough = step_work * (is_contest ? 1 : busy.size());
    context_.workers.run(busy.size(), [&](std::size_t number, Worker) {
      Descent& descent = *busy[number];
      std::atomic<std::uint64_t> own_work{0};
      std::atomic<std::uint64_t>& work = is_contest ? own_work : joint_work;
      const auto go_on = [&] {
        work += account(descent);
        const std::lock_guard lock(mutex);
        return work < enough && (is_contest || is_wanted(descent.task));
      };
      do {
        const std::size_t task = descent.task;
        std::optional<Path> path = descent.search(batch_states_, go_on);
        if (const std::lock_guard lock(mutex); path && is_wanted(task)) {
          winner_ = task;
          answer_ = std::move(path);
        }
        work += account(descent);
      } while (!is_contest && is_large() && work < enough && take_task(descent));
    });
  }

  /// Returns false if there is no goal.
  bool end_pass() {
    pass_before_ = outgrown_ ? 0 : last_pass_;
    last_pass_ = generated_ - generated_before_;
    if (outgrown_) return true;
    limit_ = std::ranges::min_element(descents_, {}, &Descent::next_limit)->next_limit;
    if (limit_ == no_way) return false;
    context_.progress.complete(std::min(limit_ - 1, context_.max_cost), generated_);
    if (has_no_goal()) return false;
    if (limit_ > context_.max_cost) throw LimitReached(Limit::depth);
    return true;
  }

  /// Passes alone would circle for ever in a finite space without a goal. So a breadth-first search
  /// runs beside them, with a small share of the work, until it meets a goal or the memory limit.
  bool has_no_goal() {
    if (flood_is_over_ || context_.is_contest || generated_ < least_before_flood) return false;
    try {
      if (!flood_) flood_.emplace(problem_, Keep::newest);
      for (KeyList goals; goals.empty();) {
        if (flood_->states() + flood_growth * flood_->width() >
            generated_ / (problem_.space.bounds.own ? states_per_flooded : states_per_stand_in))
          return false;
        flood_->collect_goals(goals);
        if (goals.empty() && !flood_->advance()) return true;
      }
    } catch (const std::bad_alloc& failure) {
      if (limit_of(failure) != Limit::memory) throw;
    }
    flood_is_over_ = true;
    flood_.reset();
    return false;
  }

  Problem problem_;
  Context& context_;
  Bound bound_;
  const MovePairs* move_pairs_ = problem_.space.move_pairs ? problem_.space.move_pairs() : nullptr;
  std::deque<Descent> descents_;
  std::atomic<std::uint64_t> generated_{0};
  std::uint64_t generated_before_ = 0, last_pass_ = 0, pass_before_ = 0;
  std::optional<Path> answer_;
  std::optional<Layers> flood_;
  bool flood_is_over_ = false;

  // The pass in progress:
  Cost limit_ = std::min(context_.progress.complete_to + 1, context_.max_cost);
  std::deque<DescentLevel> top_;
  std::size_t winner_ = Descent::no_task;
  std::size_t tasks_ = 0, next_task_ = 0, task_states_ = 0, batch_states_ = 0;
  std::atomic<bool> outgrown_{false};  // larger tables are due, so it is given up
};

}  // namespace fewest
