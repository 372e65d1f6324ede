// IDA*: depth-first passes under a rising limit on cost plus bound, in almost no memory.
// Each level of the descent is a batch, which lets table look-ups overlap. Batches keep the order
// of `emit`, so with unit costs the answer is the first optimal path in that order, whatever the
// bound and however many threads there are.
#include "solver/bfs/layers.hpp"
#include "solver/searches/bound.hpp"
#include "solver/tables/hashing.hpp"

#include <deque>

namespace fewest {
namespace {

/// The successors of a batch take about this many words. Batches dwindle on the way down, so they
/// must start large.
constexpr std::size_t batch_words = 8192;
/// A pass is cut into tasks at the first level that holds this many states.
constexpr std::size_t task_level_states = 1024;
/// A task's share of the pass before, in states generated.
constexpr std::uint64_t task_work = 1 << 14;

constexpr std::size_t recent_words = 1 << 16;

/// Only then is the path the same whatever is pruned, and whatever the bound.
bool counts_moves(const Problem& problem) {
  return !problem.space.traits().has_costs && !problem.long_moves;
}

/// The states of one depth that await their turn, each with its place in the level above.
struct Level {
  KeyList keys;
  Buffer<Cost> costs;
  Buffer<std::uint32_t> parents;
  const Level* above = nullptr;
  std::size_t next = 0, end = 0;

  std::size_t size() const { return costs.size(); }
  void resize(std::size_t states, std::size_t words) {
    keys.resize(states * words);
    costs.resize(states);
    parents.resize(states);
  }
};

/// One thread's way down through the levels.
class alignas(64) Descent {
 public:
  Descent(const Problem& problem, const Bound& bound)
      : problem_(problem), bound_(bound), words_(problem.space.traits().words()) {}

  void begin_pass(Cost limit) {
    limit_ = limit;
    ++passes_;
    next_limit = no_way;
  }

  /// Keeps the states that are within the limit.
  void prune(Level& level) {
    for (std::size_t part = 0; part < bound_.parts(); ++part) {
      const std::size_t count = level.size();
      Cost* const bounds = bounds_.resize(count);
      bound_.evaluate(part, level.keys.keys(words_), bounds);
      // Locals, since the compiler must assume that each store changes a member.
      const Cost limit = limit_;
      const Cost* const costs = level.costs.data();
      auto least_excess = static_cast<Word>(next_limit - limit - 1);
      compact(level, [&](std::size_t i) {
        const Cost excess = costs[i] + bounds[i] - limit - 1;
        least_excess = std::min(least_excess, static_cast<Word>(excess));
        return excess < 0;
      });
      next_limit = static_cast<Cost>(least_excess) + limit + 1;
    }
  }

  /// Fills `below` with the successors of `count` states of `level`, from `first` on.
  void expand(const Level& level, std::size_t first, std::size_t count, Level& below) {
    const Keys from = level.keys.keys(words_).slice(first, count);
    Word* const came_from = came_from_.resize(from.count * words_);
    with_width(words_, [&](auto width) {
      for (std::size_t i = 0; i < from.count; ++i) {
        width.copy(level.above != nullptr ? key(*level.above, level.parents[first + i]) : from[i],
                   came_from + i * width.words());
      }
    });
    if (problem_.long_moves) {
      problem_.space.long_moves(from, came_from_.keys(words_), edges_);
    } else {
      problem_.space.edges(from, edges_);
    }
    below.above = &level;
    below.keys.swap(edges_.targets);
    link(level, first, from.count, below);
    generated += below.size();
    prune(below);
    below.next = 0;
    below.end = below.size();
  }

  /// The path to the first goal of a level, if it has one.
  std::optional<Path> find_goal(const Level& level) {
    goals_.clear();
    problem_.space.find_goals(level.keys.keys(words_), goals_);
    if (goals_.empty()) return std::nullopt;
    std::size_t at = 0;
    while (!same_key(key(level, at), goals_.data(), words_)) ++at;
    std::size_t length = 0;
    for (const Level* up = &level; up != nullptr; up = up->above) ++length;
    Path path(problem_.space.traits().key_bits, length);
    path.cost = level.costs[at];
    path.long_moves = problem_.long_moves;
    for (const Level* up = &level; up != nullptr; at = up->parents[at], up = up->above) {
      path.set(--length, key(*up, at));
    }
    return path;
  }

  /// Searches below `count` states of `top`, from `first` on, for as long as `go_on()` holds.
  std::optional<Path> search(const Level& top, std::size_t first, std::size_t count,
                             std::size_t batch_states, const auto& go_on) {
    if (levels_.empty()) levels_.emplace_back();
    expand(top, first, count, levels_[0]);
    for (std::size_t depth = 0, steps = 0;; ++depth) {
      if (counts_moves(problem_)) drop_repeats(levels_[depth]);
      if (auto path = find_goal(levels_[depth])) return path;
      while (levels_[depth].next >= levels_[depth].end) {
        if (depth-- == 0) return std::nullopt;
      }
      if (++steps % 8 == 0 && !go_on()) return std::nullopt;
      if (depth + 1 == levels_.size()) levels_.emplace_back();
      Level& level = levels_[depth];
      expand(level, std::exchange(level.next, level.next + batch_states), batch_states,
             levels_[depth + 1]);
    }
  }

  Cost next_limit = no_way;  ///< The least estimate that was over the limit.
  std::uint64_t generated = 0;

 private:
  const Word* key(const Level& level, std::size_t i) const { return &level.keys[i * words_]; }

  void compact(Level& level, const auto& keep) const {
    with_width(words_, [&](auto width) {
      Word* const keys = level.keys.data();
      Cost* const costs = level.costs.data();
      std::uint32_t* const parents = level.parents.data();
      std::size_t kept = 0;
      for (std::size_t i = 0, count = level.size(); i < count; ++i) {
        const bool wanted = keep(i);
        width.copy(keys + i * width.words(), keys + kept * width.words());
        costs[kept] = costs[i];
        parents[kept] = parents[i];
        kept += wanted ? 1 : 0;
      }
      level.resize(kept, width.words());
    });
  }

  /// Gives the keys of `below` their parents and costs, and drops moves that lead straight back.
  void link(const Level& level, std::size_t first, std::size_t count, Level& below) {
    const std::size_t moves = edges_.first(count);
    Cost* const costs = below.costs.resize(moves);
    std::uint32_t* const parents = below.parents.resize(moves + 1);
    // Marking where each state's moves end, and summing, spares a mispredicted loop for each.
    std::fill_n(parents, moves + 1, 0);
    for (const std::size_t end : edges_.ends) ++parents[end];
    const Cost* const move_costs = edges_.costs.empty() ? nullptr : edges_.costs.data();
    const Cost* const parent_costs = &level.costs[first];
    const Word* const came_from = came_from_.data();
    Word* const keys = below.keys.data();
    std::size_t kept = 0;
    with_width(words_, [&](auto width) {
      for (std::size_t move = 0, parent = 0; move < moves; ++move) {
        parent += parents[move];
        const Word* const next = keys + move * width.words();
        const bool onward = !width.equal(next, came_from + parent * width.words());
        width.copy(next, keys + kept * width.words());
        parents[kept] = static_cast<std::uint32_t>(first + parent);
        costs[kept] = parent_costs[parent] + (move_costs != nullptr ? move_costs[move] : 1);
        kept += onward ? 1 : 0;
      }
    });
    below.resize(kept, words_);
    if (move_costs == nullptr) return;
    compact(below, [&](std::size_t i) {
      if (costs[i] >= no_way) throw Error("the cost of a path overflows 62 bits");
      return !closes_free_loop(below, i);
    });
  }

  /// Drops states that this thread has lately met in this pass at no greater depth. Those came
  /// earlier in the order of `emit` or are nearer to the start, so the first optimal path stays.
  void drop_repeats(Level& level) {
    const std::size_t slots = recent_words / (words_ + 1);
    if (recent_.empty()) recent_.resize(recent_words);
    with_width(words_, [&](auto width) {
      compact(level, [&, table = recent_.data(), keys = level.keys.data(),
                      costs = level.costs.data(), pass = passes_ << 32](std::size_t i) {
        const Word* const state = keys + i * width.words();
        Word* const slot = table + scale(width.hash(state), slots) * (width.words() + 1);
        const Word merit = pass - static_cast<Word>(costs[i]);
        const Word known = *slot & -static_cast<Word>(width.equal(slot + 1, state));
        *slot = std::max(known, merit);
        width.copy(state, slot + 1);
        return known < merit;
      });
    });
    level.end = level.size();
  }

  /// No limit on cost would ever end a descent round a loop of free moves.
  bool closes_free_loop(const Level& level, std::size_t i) const {
    std::size_t at = level.parents[i];
    for (const Level* up = level.above; up != nullptr && up->costs[at] == level.costs[i];
         at = up->parents[at], up = up->above) {
      if (same_key(key(*up, at), key(level, i), words_)) return true;
    }
    return false;
  }

  const Problem& problem_;
  const Bound& bound_;
  std::size_t words_;
  Cost limit_ = 0;
  Word passes_ = 0;
  std::vector<Word> recent_;
  std::deque<Level> levels_;
  Edges edges_;
  KeyList came_from_, goals_;
  Buffer<Cost> bounds_;
};

class IdaStar {
 public:
  explicit IdaStar(const Problem& problem)
      : problem_(problem), watch_(problem.context.watch), bound_(problem) {
    descents_.emplace_back(problem, bound_);
  }

  std::optional<Path> run() {
    // With costs the path depends on the bound, so no other search's work may change that.
    const bool shares = counts_moves(problem_);
    if (shares) bound_.join_family();
    for (Cost limit = 0;;) {
      const std::uint64_t before = generated_;
      while (shares ? bound_.share_work(0) : before >= bound_.work_before_upgrade())
        bound_.upgrade();
      outgrown_ = false;
      auto path = pass(limit);
      last_pass_ = generated_ - before;
      if (outgrown_) continue;
      Cost next = no_way;
      for (const Descent& descent : descents_) next = std::min(next, descent.next_limit);
      watch_.reached(path || next == no_way ? limit : std::min(next - 1, watch_.max_cost()),
                     generated_);
      if (path || next == no_way || has_no_goal()) return path;
      if (next > watch_.max_cost()) throw GaveUp(Limit::depth);
      limit = next;
    }
  }

 private:
  void account(Descent& descent) {
    if (bound_.share_work(descent.generated)) outgrown_ = true;
    watch_.allow(generated_ += std::exchange(descent.generated, 0));
    watch_.poll();
  }

  std::optional<Path> pass(Cost limit) {
    const bool large = last_pass_ > 1 << 15;
    while (large && descents_.size() < problem_.context.workers.lanes()) {
      descents_.emplace_back(problem_, bound_);
    }
    for (Descent& descent : descents_) descent.begin_pass(limit);

    Descent& first = descents_[0];
    std::deque<Level> top(1);
    top[0].keys.append(problem_.starts);
    std::fill_n(top[0].costs.resize(problem_.starts.count), problem_.starts.count, 0);
    std::fill_n(top[0].parents.resize(problem_.starts.count), problem_.starts.count, 0);
    first.prune(top[0]);
    for (;;) {
      const Level& level = top.back();
      account(first);
      if (auto path = first.find_goal(level); path || level.size() == 0) return path;
      if (level.size() >= task_level_states) return search_below(level, large);
      first.expand(level, 0, level.size(), top.emplace_back());
    }
  }

  /// Of the tasks that find a goal, the first in order wins, not the first in time.
  std::optional<Path> search_below(const Level& level, bool in_parallel) {
    const std::size_t states_per_task =
        std::max<std::size_t>(level.size() / (1 + last_pass_ / task_work), 4);
    const std::size_t tasks = (level.size() + states_per_task - 1) / states_per_task;
    Edges sample;
    problem_.space.edges(level.keys.keys(problem_.starts.words).slice(0, 8), sample);
    const std::size_t batch_states = 1 + batch_words * 8 / (sample.targets.size() + 8);
    std::atomic<std::size_t> winner{tasks};
    std::mutex mutex;
    std::optional<Path> answer;
    const auto work = [&](std::size_t task, Lane lane) {
      Descent& descent = descents_[lane];
      const auto go_on = [&] {
        account(descent);
        return task < winner && !outgrown_;
      };
      if (task > winner || outgrown_) return;
      auto path =
          descent.search(level, task * states_per_task, states_per_task, batch_states, go_on);
      const std::lock_guard lock(mutex);
      if (go_on() && path) {
        winner = task;
        answer = std::move(path);
      }
    };
    if (in_parallel) {
      problem_.context.workers.run(tasks, work);
    } else {
      for (std::size_t task = 0; task < tasks; ++task) work(task, 0);
    }
    return answer;
  }

  /// Passes alone would circle for ever in a finite space without a goal. So a breadth-first search
  /// runs beside them, with a small share of the work, until it meets a goal or the memory limit.
  bool has_no_goal() {
    if (flood_is_over_ || generated_ < 4096) return false;
    try {
      if (!flood_) flood_.emplace(problem_.space, problem_.starts, Keep::newest, problem_.context);
      KeyList goals;
      while (goals.empty()) {
        if (flood_->states() + 8 * flood_->width() > generated_ / 128) return false;
        flood_->collect(flood_->depth(), goals,
                        [&](Keys batch, KeyList& out) { problem_.space.find_goals(batch, out); });
        if (goals.empty() && !flood_->advance()) return true;
      }
    } catch (const GaveUp& stop) {
      if (stop.limit != Limit::memory) throw;
    }
    flood_is_over_ = true;
    flood_.reset();
    return false;
  }

  const Problem& problem_;
  Watch& watch_;
  Bound bound_;
  std::deque<Descent> descents_;
  std::atomic<std::uint64_t> generated_{0};
  std::atomic<bool> outgrown_{false};  // larger tables are due, so the pass is given up
  std::uint64_t last_pass_ = 0;
  std::optional<Layers> flood_;
  bool flood_is_over_ = false;
};

}  // namespace

std::optional<Path> ida_star(const Problem& problem) { return IdaStar(problem).run(); }

}  // namespace fewest
