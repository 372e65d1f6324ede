// The seam between puzzles and searches: one virtual call handles a whole batch of keys.
#pragma once

#include <fewest/error.hpp>
#include <fewest/keys.hpp>
#include <fewest/visitor.hpp>

#include <array>
#include <functional>
#include <memory>
#include <vector>

namespace fewest {

/// What is true of a space's keys and moves.
struct Traits {
  std::size_t key_bits = 64;
  std::uint64_t dense_size = 0;  ///< If not 0, every state has an index below this.
  bool key_is_state = false;     ///< There is no `encode` that could be at fault.
  /// The words of successors that one call had best give. These fit the first-level cache.
  std::size_t batch_words = 2048;
  bool thread_safe = true;
  bool reversible = false;
  bool bipartite = false;
  bool has_costs = false;
  Cost cost_unit = 1;   ///< So many units make what the puzzle's code calls 1,
  Cost cost_scale = 1;  ///< and so many are shown as 1.

  /// What a view has made of the puzzle's own moves; a path must be played back accordingly.
  enum class Moves : std::uint8_t { single, between_canonical_forms, long_moves };
  Moves moves = Moves::single;

  std::size_t words() const { return std::max<std::size_t>(1, (key_bits + 63) / 64); }
};

/// What is left to do in a state: up to four counts, the most important first.
struct Features {
  std::array<int, 4> counts;
};

struct Factored;
class MovePairs;
class Pattern;
using Patterns = std::vector<std::shared_ptr<const Pattern>>;

/// What a space may offer besides its moves. A function that it lacks is empty.
struct Facets {
  /// For searching back from the goals.
  struct WayBack {
    std::function<void(KeyList& out)> goal_states;
    std::function<void(Keys to, Edges& out)> predecessors;
  } way_back;

  /// For A* and IDA*.
  struct Bounds {
    std::function<void(Keys batch, Cost* out)> own;
    const char* own_name = "lower_bound";  ///< What the user calls it.
    /// The best abstractions whose tables have at most `max_entries` entries each.
    std::function<Patterns(std::uint64_t max_entries)> patterns;
    std::uint64_t first_tables_after = 1 << 16;  ///< So many states are searched without them.
    unsigned first_table_bits = 16;
    explicit operator bool() const { return own || patterns; }
  } bounds;

  /// The puzzle laid open, for states that those starts lead to; null if that takes more work.
  std::function<std::shared_ptr<const Factored>(Keys starts, std::uint64_t most_work)> factored;
  /// `edges` and each one's label. Labels rise in the order of `emit`.
  std::function<void(Keys from, Edges& out, Buffer<std::size_t>& labels)> labelled_edges;
  /// The labels that need not follow each other; null if there are none.
  std::function<const MovePairs*()> move_pairs;

  /// A dense index other than the keys themselves, in which every index is a state.
  struct Numbering {
    std::function<void(Keys batch, Word* out)> to_index;
    std::function<void(Keys indices, Word* out)> to_keys;
    explicit operator bool() const { return to_index != nullptr; }
  } numbering;

  /// Ways to skip work. No search calls them: each has a view, which is a space again.
  struct Shortcuts {
    std::function<void(Word* keys, std::size_t count)> make_canonical;
    /// What the symmetry is, if the solver found it. A later release may find more, so a work
    /// folder does without.
    std::string found_symmetry;
    /// A symmetry that swaps the one start and the one goal. Its images are canonical.
    std::function<void(Word* keys, std::size_t count)> reflect;
    std::function<void(Keys batch, Word* out)> groups;
    std::function<void(Keys from, Keys came_from, Edges& out)> long_moves;
    /// Adds the states that one long move passes through, and its end.
    std::function<void(const Word* from, const Word* to, KeyList& out)> single_steps;
  } shortcuts;

  /// For finding some solution quickly. Nothing that is proved rests on them.
  struct Hints {
    static constexpr std::size_t feature_count = Features{}.counts.size(), feature_bits = 16;
    /// The most important count comes highest.
    static Word pack(const Features& features) {
      Word all = 0;
      for (const int count : features.counts)
        all =
            all << feature_bits | static_cast<Word>(std::clamp(count, 0, (1 << feature_bits) - 1));
      return all;
    }
    static Word unpack(Word all, std::size_t number) {
      return all << feature_bits * number >> (64 - feature_bits);
    }

    std::function<void(Keys batch, Word* out)> features;
    std::function<void(Keys from, Edges& out)> leaps;
    explicit operator bool() const { return features || leaps; }
  } hints;

  /// Where keys are ids in a table of states, which mean nothing outside this process.
  struct Interning {
    std::function<bool(const Word* a, const Word* b)> before;
    /// Whether a move joins the two. It spares looking up each successor in the table.
    std::function<bool(const Word* from, const Word* to)> has_move;
    explicit operator bool() const { return before != nullptr; }
  } interning;

  /// Like `edges`, but only the moves that are worth making after coming from those states. A start
  /// has come from itself.
  std::function<void(Keys from, Keys came_from, Edges& out)> onward_edges;
};

/// A state space over packed keys. A `KeyList` is appended to; `Edges` are overwritten.
class Space : public Facets {
 public:
  Space() = default;
  Space(const Space&) = delete;  // its facets point at it
  Space& operator=(const Space&) = delete;
  virtual ~Space() = default;

  /// Every successor of the batch, in any order.
  virtual void expand(Keys from, KeyList& out) const = 0;
  /// The same state by state, in the order of `emit`, with costs.
  virtual void edges(Keys from, Edges& out) const = 0;
  /// The same for up to 256 states, in whatever order is quickest, as long as it is always the
  /// same.
  virtual void loose_edges(Keys from, LooseEdges& out) const;
  /// Those of the batch that are goals, in its order.
  virtual void find_goals(Keys batch, KeyList& out) const = 0;

  const Traits& traits() const { return traits_; }
  bool can_go_back() const { return traits_.reversible || way_back.predecessors; }
  bool can_start_from_goals() const { return way_back.goal_states && can_go_back(); }

  /// The order that breaks ties. It follows the encoded states, never their ids.
  bool before(const Word* a, const Word* b) const {
    if (interning) return interning.before(a, b);
    std::size_t word = traits_.words() - 1;
    while (word > 0 && a[word] == b[word]) --word;
    return a[word] < b[word];
  }
  /// The first of some keys in that order.
  const Word* least(Keys keys) const {
    const Word* first = keys[0];
    for (std::size_t i = 1; i < keys.count; ++i) {
      if (before(keys[i], first)) first = keys[i];
    }
    return first;
  }

 protected:
  Traits traits_;
};

/// A table of lower bounds, and the way to a state's entry.
class Pattern {
 public:
  Pattern(std::string table_name, int sum_number) : name(std::move(table_name)), sum(sum_number) {}
  virtual ~Pattern() = default;

  virtual std::uint64_t entries() const = 0;
  /// For each real state, its place in the table.
  virtual void project(Keys batch, Word* out) const = 0;

  std::string name;  ///< Patterns of one name share one table.
  int sum;           ///< Patterns of one sum are added; the largest sum is the bound.
};

/// A pattern whose table holds the distances in a simpler puzzle.
class SimplerPuzzle : public Pattern {
 public:
  using Pattern::Pattern;

  /// Its keys are its dense index.
  virtual const Space& space() const = 0;
  /// The images of the real goals.
  virtual void starts(KeyList& out) const = 0;
  std::uint64_t entries() const final {
    return std::min(space().traits().dense_size - 1, table_mask) + 1;
  }

  /// Only the key's bits in this mask place it in the table; an entry holds the least distance.
  Word table_mask = ~Word{0};
};

/// A key has bits beyond those that the puzzle declared; cutting them off would merge states.
[[noreturn]] void refuse_wide_key(std::size_t key_bits, bool by_dense_size);
/// Throws for a `symptom` that only a fault in one of the puzzle's members can cause.
[[noreturn]] void blame_puzzle(const char* symptom);

}  // namespace fewest
