// The engine of Dijkstra's search and A*: states in order of their cost plus their bound, a batch
// at a time. Each state costs its key and 25 to 30 bytes. Batches do not depend on the number of
// threads, so neither does the path.
#pragma once

#include "solver/bounds/bound.hpp"
#include "solver/search/nodes.hpp"
#include "solver/search/open_list.hpp"
#include "solver/search/path_search.hpp"

namespace fewest {

class BestFirst {
 public:
  /// Without a bound it is Dijkstra's search. A bound need not be consistent.
  BestFirst(const Problem& problem, const Bound* bound, bool keeps_ties = false);
  ~BestFirst();

  /// Takes the next batch from the open list; all of it has one `estimate()`. Returns false when
  /// nothing within `max_cost` is left.
  bool take_batch(Cost max_cost);
  Keys batch() const { return {room_->batch_keys.data(), room_->batch.size(), words_}; }
  Cost estimate() const { return room_->open.least(); }
  void expand_batch();
  /// Whether `max_cost` held any state back.
  bool was_cut() const { return cut_; }

  /// Looks for a goal, as a `PathSearch` does, until it holds `budget` states.
  bool search_on(std::uint64_t budget);
  /// With `keeps_ties`: adds to `found` each state on a cheapest way to one of them. Returns the
  /// fewest moves that such a way has.
  std::uint64_t add_cheapest_ways(Buffer<Id>& found) const;

  /// How much of the way it has come, from 0 to 1, by the least bound of any state taken so far.
  double share_of_way() const {
    return 1 - static_cast<double>(least_bound_ever_) /
                   static_cast<double>(std::max<Cost>(nodes_.bound(0), 1));
  }

  const KeyIndex& states() const { return states_; }
  /// The cheapest cost known, or `no_way`.
  Cost cost_of(Id id) const { return nodes_.cost(id); }
  /// Whether all but an eighth of the moves led to a new state or straight back, as in a tree.
  bool is_tree_like() const { return generated_ - states_.size() < expanded_ + generated_ / 8; }
  /// The share of the moves that led to a new state.
  double share_new() const {
    return static_cast<double>(states_.size()) / static_cast<double>(generated_);
  }
  /// Whether many states have each cost, and costs lie within `span` of each other.
  bool has_crowded_costs(Cost span) const {
    constexpr std::uint64_t crowd = 32;
    return dearest_move_ < span && crowd * static_cast<std::uint64_t>(estimate()) < expanded_;
  }

 private:
  /// A way to a state that cost just as much as the one through its parent did at the time.
  struct Tie {
    Id from, to;
    Cost cost;
  };
  struct Way {
    Cost cost;
    Id parent;
  };
  struct alignas(64) Slice {
    Edges edges;
    Buffer<Id> ids;
    Buffer<Way> ways;  // to the targets that `sift` has left
  };
  /// A small search leaves these to the thread's next one, which would spend much of its time
  /// allocating them.
  struct Room {
    OpenList open;
    Buffer<Id> batch;
    KeyList batch_keys, parent_keys, goals;
    std::vector<Slice> slices{1};
    Buffer<Cost> bounds;
  };
  static std::unique_ptr<Room>& spare_room();

  void append_key(KeyList& list, Id id) const;
  void add_to_batch(Id id);
  void fill_batch();
  void note_the_end(Cost max_cost);
  void find_moves(std::size_t slice);
  void sift(std::size_t slice);
  void expand_slice();
  void expand_slices(std::size_t slices);
  void add_nodes(std::size_t first_new);
  void offer(Id id, Cost cost, Id parent);
  Path path_to(const Word* goal) const;

  const Space& space_;
  Context& context_;
  const Bound* bound_;
  bool keeps_ties_;
  Buffer<Tie> ties_;
  std::size_t words_;

  KeyIndex states_;
  Nodes nodes_;
  bool cut_ = false;
  Buffer<Id> too_dear_;  // states to which some way overflows
  std::uint64_t expanded_ = 0, generated_ = 0;
  Cost least_bound_ = no_way;  // among the states taken at this estimate
  std::uint64_t stalled_ = 0;  // states taken since it last fell
  Cost least_bound_ever_ = no_way;
  Cost dearest_move_ = 0;  // of those that were sampled
  std::unique_ptr<Room> room_;
};

}  // namespace fewest
