// The seam between puzzles and searches: one virtual call handles a whole batch of keys.
#pragma once

#include <fewest/error.hpp>
#include <fewest/keys.hpp>

#include <memory>
#include <string>
#include <vector>

namespace fewest {

/// What a space offers. A search calls only the members of `Space` that these flags announce.
struct Traits {
  std::size_t key_bits = 64;
  std::uint64_t dense_size = 0;  ///< If not 0, every state has an index below this.
  Cost cost_scale = 1;           ///< This many cost units are shown as 1.
  bool key_is_index = false;     ///< The dense index is the key itself.
  bool key_is_state = false;     ///< There is no `encode` that could be at fault.
  bool interned = false;         ///< Keys are ids that mean nothing outside this process.
  bool thread_safe = true;
  bool reversible = false;
  bool bipartite = false;
  bool has_costs = false;
  bool has_predecessors = false;
  bool has_goal_states = false;
  bool has_bound = false;
  bool has_patterns = false;
  bool has_groups = false;
  bool has_canonical = false;
  bool has_long_moves = false;

  std::size_t words() const { return std::max<std::size_t>(1, (key_bits + 63) / 64); }
  bool has_way_back() const { return reversible || has_predecessors; }
};

class Pattern;

/// A state space over packed keys. A `KeyList` is appended to; `Edges` are overwritten.
class Space {
 public:
  Space() = default;
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;
  virtual ~Space() = default;

  const Traits& traits() const { return traits_; }

  /// Every successor of the batch, in any order.
  virtual void expand(Keys from, KeyList& out) const = 0;
  /// The same state by state, in the order of `emit`, with costs.
  virtual void edges(Keys from, Edges& out) const = 0;
  /// Those of the batch that are goals.
  virtual void find_goals(Keys batch, KeyList& out) const = 0;

  virtual void goal_states(KeyList& /*out*/) const { missing("goal states"); }
  virtual void predecessors(Keys /*to*/, Edges& /*out*/) const { missing("predecessors"); }
  /// `came_from` holds each state's parent; a start is its own.
  virtual void long_moves(Keys /*from*/, Keys /*came_from*/, Edges& /*out*/) const {
    missing("long moves");
  }
  virtual void lower_bounds(Keys /*batch*/, Cost* /*out*/) const { missing("lower bound"); }
  virtual void groups(Keys /*batch*/, Word* /*out*/) const { missing("groups"); }
  virtual void make_canonical(Word* /*keys*/, std::size_t /*count*/) const {
    missing("canonical form");
  }
  virtual void to_index(Keys /*batch*/, Word* /*out*/) const { missing("dense index"); }
  virtual void from_index(Keys /*indices*/, Word* /*out*/) const { missing("dense index"); }
  /// The best abstractions whose tables have at most `max_entries` entries each.
  virtual std::vector<std::unique_ptr<Pattern>> patterns(std::uint64_t /*max_entries*/) const {
    return {};
  }

  /// A shortcut where `expand` is dear: appends those of the batch that have a move to `child`.
  /// Returns false if the space has none.
  virtual bool find_parents(Keys /*batch*/, const Word* /*child*/, KeyList& /*out*/) const {
    return false;
  }

  /// The order that breaks ties. It follows the encoded states, never their ids.
  virtual bool before(const Word* a, const Word* b) const {
    std::size_t word = traits_.words() - 1;
    while (word > 0 && a[word] == b[word]) --word;
    return a[word] < b[word];
  }

  /// For `check`: faults that only this space can see in the states that were reached.
  virtual std::vector<std::string> review(Keys /*reached*/, bool /*all_of_them*/) const {
    return {};
  }

 protected:
  Traits traits_;

 private:
  [[noreturn]] static void missing(const char* what) {
    throw Error(std::string("this puzzle has no ") + what);
  }
};

/// A simpler puzzle whose distances bound those of the real one.
class Pattern {
 public:
  Pattern(std::string table_name, int sum_number) : name(std::move(table_name)), sum(sum_number) {}
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;
  virtual ~Pattern() = default;

  /// The simpler puzzle's space. Its keys are its dense index.
  virtual const Space& space() const = 0;
  /// The images of the real goals.
  virtual void starts(KeyList& out) const = 0;
  /// For each real state, its image's place in the table.
  virtual void project(Keys batch, Word* out) const = 0;

  /// Only the key's bits in this mask place it in the table; an entry holds the least distance.
  Word table_mask = ~Word{0};
  std::string name;  ///< Patterns of one name share one table.
  int sum;           ///< Patterns of one sum are added; the largest sum is the bound.
};

}  // namespace fewest
