// What an oracle has learned, and when it pays to learn more.
#pragma once

#include <fewest/oracle.hpp>
#include <fewest/table_cache.hpp>

#include "solver/oracle/goal_table.hpp"
#include "solver/runtime/limits.hpp"
#include "solver/search/a_star.hpp"

namespace fewest {

class Oracle::Knowledge {
 public:
  struct Entry {
    const GoalTable* table;
    const Position* start;
    Cost distance;
  };

  /// The nearest of the starts, if the tables have them all.
  std::optional<Entry> look_up(const Model& from) const {
    thread_local KeyList key;
    const auto known = std::span(tables_).first(table_count_.load(std::memory_order_acquire));
    std::optional<Entry> nearest;
    for (const PositionPtr& start : from.starts()) {
      if (!known.empty()) fetch_key(*start, key);
      std::optional<Cost> distance;
      const auto table = std::ranges::find_if(known, [&](const auto& one) {
        return (distance = one->distance(key.data())).has_value();
      });
      if (!distance) return std::nullopt;
      if (!nearest || *distance < nearest->distance)
        nearest = Entry{table->get(), start.get(), *distance};
    }
    return nearest;
  }

  void prefetch(Keys keys) const {
    if (table_count_.load(std::memory_order_acquire) > 0) tables_[0]->prefetch(keys);
  }

  /// `look_up`, once it has filled any table that the searches so far have paid for.
  std::optional<Entry> learn(const Model& from, const Options& options) {
    if (const std::optional<Entry> known = look_up(from)) return known;
    const std::unique_lock lock(filling_, std::try_to_lock);
    if (!lock || spent_ < next_try_) return std::nullopt;
    fill(from, options, spent_);
    return look_up(from);
  }

  void settle(const Model& from, const Options& options, std::uint64_t questions_to_come) {
    const std::lock_guard lock(filling_);
    const std::uint64_t each = spent_ / std::max<std::uint64_t>(searches_, 1);
    const std::uint64_t doubt = from.space().can_start_from_goals() ? 1 : doubt_from_starts;
    if (table_count_ == 0 && next_try_ != never)
      fill(from, options,
           std::min(each, most_states) * std::min(questions_to_come, most_states) / 2 / doubt);
    next_try_ = never;
  }

  Solution search(const Model& from, Options options) {
    if (!options.patterns) options.patterns = patterns_;
    Solution solution = find_path(from, options);
    spent_ += least_work + work_of(solution.stats);
    ++searches_;
    return solution;
  }

  /// A puzzle that is not `thread_safe` takes one question at a time.
  std::unique_lock<std::recursive_mutex> take_turn(const Model& model) {
    if (model.space().traits().thread_safe) return {};
    return std::unique_lock(turns_);
  }

  /// A search has called a position lost, and so has tested what the puzzle claims.
  std::atomic<bool> has_checked_loss = false;

 private:
  static constexpr std::uint64_t most_states = 1 << 24, never = ~std::uint64_t{0};
  /// Work is in states that a sweep could have taken. This much goes into starting any search.
  static constexpr std::uint64_t least_work = 512;
  /// A table that is filled from a start takes a second pass, and may well hold no other start.
  static constexpr std::uint64_t work_from_starts = 2, doubt_from_starts = 4;
  static constexpr std::uint64_t growth_between_tries = 4, part_of_memory = 4;

  /// IDA*'s count varies with the threads, and what is learned must not.
  static std::uint64_t work_of(const Stats& stats) {
    if (stats.algorithm == Algorithm::idastar) return 1 << 13;
    const bool is_best_first =
        stats.algorithm == Algorithm::astar || stats.algorithm == Algorithm::dijkstra;
    return stats.states * (is_best_first ? AStar::work_per_state / 2 : 1);
  }

  void fill(const Model& from, const Options& asked, std::uint64_t work) {
    Options options{.threads = asked.threads,
                    .max_memory = asked.max_memory,
                    .stop = asked.stop,
                    .self_check = false,
                    .since = asked.since,
                    .memory = asked.memory};
    if (asked.max_time) options.max_time = *asked.max_time / 2;
    const std::uint64_t room = Limits(options, MemoryBudget::Covers::buffers).memory()->limit() /
                               part_of_memory / GoalTable::bytes_per_state(from.space().traits());
    const std::uint64_t most = std::min({most_states, room, asked.max_states.value_or(never)});
    const std::uint64_t per_state = from.space().can_start_from_goals() ? 1 : work_from_starts;
    const std::uint64_t left = most - std::min(held_, most);
    std::unique_ptr<GoalTable> table =
        GoalTable::fill(from, options, std::min(work / per_state, left));
    if (!table) {
      next_try_ = work / per_state >= left ? never : work * growth_between_tries;
      const std::uint64_t dense_size = from.space().traits().dense_size;
      if (work / per_state < dense_size && dense_size <= left)
        next_try_ = std::min(next_try_, dense_size * per_state);
      return;
    }
    held_ += table->size();
    spent_ -= std::min<std::uint64_t>(table->size(), spent_);
    tables_.at(table_count_) = std::move(table);
    next_try_ = ++table_count_ < tables_.size() ? least_work : never;
  }

  const std::shared_ptr<PatternCache> patterns_ = make_pattern_cache();
  /// A table is never changed or moved, so a look-up needs no lock.
  std::array<std::unique_ptr<GoalTable>, 64> tables_;
  std::atomic<std::size_t> table_count_ = 0;
  std::atomic<std::uint64_t> spent_ = 0, searches_ = 0;
  std::recursive_mutex turns_;
  std::mutex filling_;
  std::uint64_t next_try_ = least_work, held_ = 0;
};

}  // namespace fewest
