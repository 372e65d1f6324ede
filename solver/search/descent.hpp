// One thread's way down in a pass of IDA*. Each level of the descent is a batch, which lets table
// look-ups overlap. Batches keep the order of `emit`, so with unit costs the answer is the first
// optimal path in that order, whatever the bound and however many threads there are.
#pragma once

#include "solver/bounds/bound.hpp"
#include "solver/factored/move_pairs.hpp"
#include "solver/visited/tables/hashing.hpp"

#include <deque>

namespace fewest {

/// The states of one depth that await their turn.
struct DescentLevel {
  /// A state's place in the level above, and the label of the move from there if labels are used.
  struct Link {
    std::uint32_t parent, label;
  };
  KeyList keys;
  Buffer<Cost> costs;
  Buffer<Link> links;
  const DescentLevel* above = nullptr;
  std::size_t next = 0, end = 0;

  std::size_t size() const { return costs.size(); }
  void resize(std::size_t states, std::size_t words) {
    keys.resize(states * words);
    costs.resize(states);
    links.resize(states);
  }
};

class alignas(64) Descent {
 public:
  Descent(const Space& space, const Bound& bound, const MovePairs* pairs)
      : space_(space), bound_(bound), pairs_(pairs), words_(space.traits().words()) {}

  void begin_pass(Cost limit) {
    limit_ = limit;
    next_limit = no_way;
    task = no_task;
    ++passes_;
    afterthoughts_ = 0;
    afterthought_helps_ = false;
  }

  /// Keeps the states that are within the limit.
  void prune(DescentLevel& level) {
    for (std::size_t part = 0; part < bound_.parts(); ++part) {
      const std::size_t count = level.size();
      const bool is_on_probation =
          bound_.is_afterthought(part) && !space_.traits().has_costs && !afterthought_helps_;
      if (is_on_probation && ++afterthoughts_ % batches_per_sample != 0) break;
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
      if (is_on_probation) afterthought_helps_ = level.size() < count;
    }
  }

  /// Fills `below` with the successors of `count` states of `level`, from `first` on.
  void expand(const DescentLevel& level, std::size_t first, std::size_t count,
              DescentLevel& below) {
    const Keys from = level.keys.keys(words_).slice(first, count);
    Word* const came_from = came_from_.resize(from.count * words_);
    with_width<3>(words_, [&](auto width) {
      for (std::size_t i = 0; i < from.count; ++i) {
        width.copy(
            level.above != nullptr ? key(*level.above, level.links[first + i].parent) : from[i],
            came_from + i * width.words());
      }
    });
    if (space_.onward_edges) {
      space_.onward_edges(from, came_from_.keys(words_), edges_);
    } else if (pairs_ != nullptr) {
      space_.labelled_edges(from, edges_, labels_);
    } else {
      space_.edges(from, edges_);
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
  std::optional<Path> find_goal(const DescentLevel& level) {
    goals_.clear();
    space_.find_goals(level.keys.keys(words_), goals_);
    if (goals_.empty()) return std::nullopt;
    std::size_t at = 0;
    while (!same_key(key(level, at), goals_.data(), words_)) ++at;
    std::size_t length = 0;
    for (const DescentLevel* up = &level; up != nullptr; up = up->above) ++length;
    Path path(space_.traits(), length, level.costs[at]);
    for (const DescentLevel* up = &level; up != nullptr;
         at = up->links[at].parent, up = up->above) {
      path.set(--length, key(*up, at));
    }
    return path;
  }

  /// Begins the search below `count` states of `top`, from `first` on.
  void begin_task(std::size_t number, const DescentLevel& top, std::size_t first,
                  std::size_t count) {
    if (levels_.empty()) levels_.emplace_back();
    expand(top, first, count, levels_[0]);
    depth_ = 0;
    task = number;
  }

  /// Goes on with its task for as long as `go_on()` holds.
  std::optional<Path> search(std::size_t batch_states, const auto& go_on) {
    for (std::size_t steps = 1; steps % steps_between_questions != 0 || go_on(); ++steps) {
      if (!space_.traits().has_costs) drop_repeats(levels_[depth_]);
      if (auto path = find_goal(levels_[depth_])) {
        task = no_task;
        return path;
      }
      while (levels_[depth_].next >= levels_[depth_].end) {
        if (depth_-- > 0) continue;
        task = no_task;
        return std::nullopt;
      }
      if (depth_ + 1 == levels_.size()) levels_.emplace_back();
      DescentLevel& level = levels_[depth_];
      expand(level, std::exchange(level.next, level.next + batch_states), batch_states,
             levels_[++depth_]);
    }
    return std::nullopt;
  }

  static constexpr std::size_t no_task = ~std::size_t{0};
  std::size_t task = no_task;
  Cost next_limit = no_way;  ///< The least estimate that was over the limit.
  std::uint64_t generated = 0;

 private:
  /// The table of states lately met fits the second-level cache.
  static constexpr std::size_t recent_words = 1 << 16;
  /// Tables often say all that the puzzle's own bound does. So until that has pruned something in a
  /// pass, it is asked about only one batch in so many; with unit costs, that changes no answer.
  static constexpr std::uint64_t batches_per_sample = 16;
  static constexpr std::size_t steps_between_questions = 8;

  const Word* key(const DescentLevel& level, std::size_t i) const {
    return &level.keys[i * words_];
  }

  void compact(DescentLevel& level, const auto& keep) const {
    with_width<3>(words_, [&](auto width) {
      Word* const keys = level.keys.data();
      Cost* const costs = level.costs.data();
      DescentLevel::Link* const links = level.links.data();
      std::size_t kept = 0;
      for (std::size_t i = 0, count = level.size(); i < count; ++i) {
        const bool wanted = keep(i);
        width.copy(keys + i * width.words(), keys + kept * width.words());
        costs[kept] = costs[i];
        links[kept] = links[i];
        kept += wanted ? 1 : 0;
      }
      level.resize(kept, width.words());
    });
  }

  /// Gives the keys of `below` their parents and costs, and drops moves that lead straight back or
  /// that end a redundant pair.
  void link(const DescentLevel& level, std::size_t first, std::size_t count, DescentLevel& below) {
    const std::size_t moves = edges_.first(count);
    Cost* const costs = below.costs.resize(moves);
    DescentLevel::Link* const links = below.links.resize(moves + 1);
    // Marking where each state's moves end, and summing, spares a mispredicted loop for each.
    std::fill_n(links, moves + 1, DescentLevel::Link{});
    for (const std::size_t end : edges_.ends) ++links[end].parent;
    const Cost* const move_costs = edges_.costs.empty() ? nullptr : edges_.costs.data();
    const Cost* const parent_costs = &level.costs[first];
    const Word* const came_from = came_from_.data();
    const MovePairs* const pairs = level.above != nullptr ? pairs_ : nullptr;
    const DescentLevel::Link* const earlier = &level.links[first];
    const std::size_t* const labels = pairs_ != nullptr ? labels_.data() : nullptr;
    Word* const keys = below.keys.data();
    std::size_t kept = 0;
    with_width<3>(words_, [&](auto width) {
      for (std::size_t move = 0, parent = 0; move < moves; ++move) {
        parent += links[move].parent;
        const Word* const next = keys + move * width.words();
        bool onward = !width.equal(next, came_from + parent * width.words());
        const std::size_t label = labels != nullptr ? labels[move] : 0;
        if (pairs != nullptr) onward &= pairs->is_wanted(earlier[parent].label, label);
        width.copy(next, keys + kept * width.words());
        links[kept] = {static_cast<std::uint32_t>(first + parent),
                       static_cast<std::uint32_t>(label)};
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
  void drop_repeats(DescentLevel& level) {
    const std::size_t slots = recent_words / (words_ + 1);
    if (recent_.empty()) recent_.resize(recent_words);
    with_width<3>(words_, [&](auto width) {
      // Pattern look-ups drive the table out of the cache, so its misses must overlap.
      Word** const places = places_.resize(level.size());
      for (std::size_t i = 0, count = level.size(); i < count; ++i) {
        const Word hash = width.hash(&level.keys[i * width.words()]);
        places[i] = &recent_[scale(hash, slots) * (width.words() + 1)];
        __builtin_prefetch(places[i], 1);
        __builtin_prefetch(places[i] + width.words(), 1);
      }
      compact(level, [&, keys = level.keys.data(), costs = level.costs.data(),
                      pass = passes_ << 32](std::size_t i) {
        const Word* const state = keys + i * width.words();
        Word* const slot = places[i];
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
  bool closes_free_loop(const DescentLevel& level, std::size_t i) const {
    std::size_t at = level.links[i].parent;
    for (const DescentLevel* up = level.above; up != nullptr && up->costs[at] == level.costs[i];
         at = up->links[at].parent, up = up->above) {
      if (same_key(key(*up, at), key(level, i), words_)) return true;
    }
    return false;
  }

  const Space& space_;
  const Bound& bound_;
  const MovePairs* pairs_;
  std::size_t words_;
  Cost limit_ = 0;
  Word passes_ = 0;
  std::uint64_t afterthoughts_ = 0;
  bool afterthought_helps_ = false;
  KeyList recent_;
  Buffer<Word*> places_;  // in that, of a level's states
  std::deque<DescentLevel> levels_;
  std::size_t depth_ = 0;  // of the level that has just been filled
  Edges edges_;
  Buffer<std::size_t> labels_;
  KeyList came_from_, goals_;
  Buffer<Cost> bounds_;
};

}  // namespace fewest
