// Dijkstra's search and A*: states in order of their cost plus their bound, a batch at a time.
// Each state costs its key and 50 to 60 bytes. Batches do not depend on the number of threads, so
// neither does the path.
#pragma once

#include "solver/searches/bound.hpp"
#include "solver/searches/open_list.hpp"

namespace fewest {

class BestFirst {
 public:
  /// A way to a state that cost just as much as the one through its parent did at the time.
  struct Tie {
    Id from, to;
    Cost cost;
  };

  /// Without a bound it is Dijkstra's search. A bound need not be consistent.
  BestFirst(const Problem& problem, const Bound* bound, Array<Tie>* ties = nullptr);
  BestFirst(const BestFirst&) = delete;
  BestFirst& operator=(const BestFirst&) = delete;
  ~BestFirst();

  /// Takes the next batch from the open list; all of it has one `estimate()`. Returns false when
  /// nothing within `max_cost` is left.
  bool take_batch(Cost max_cost);
  Keys batch() const { return {room_->batch_keys.data(), room_->batch.size(), words_}; }
  Cost estimate() const { return room_->open.least(); }
  void expand_batch();
  /// Whether `max_cost` held any state back.
  bool was_cut() const { return cut_; }

  /// Searches on until it has an answer, and returns true, or until it holds `budget` states.
  bool solve_within(std::uint64_t budget, std::optional<Path>& answer);

  /// How much of the way it has come, from 0 to 1, by the least bound of any state taken so far.
  double progress() const {
    return 1 - static_cast<double>(least_bound_ever_) /
                   static_cast<double>(std::max<Cost>(nodes_[0].bound, 1));
  }

  const KeyIndex& states() const { return states_; }
  /// The cheapest cost known, or `no_way`.
  Cost cost_of(Id id) const { return nodes_[id].cost; }
  /// A start is its own parent.
  Id parent_of(Id id) const { return nodes_[id].parent; }
  /// Whether nearly every move led to a new state or straight back, as in a tree.
  bool is_tree_like() const {
    return (generated_ - states_.size()) * 4 < expanded_ * 4 + generated_ / 2;
  }

 private:
  struct Node {
    Cost cost;
    Cost bound;
    Id parent;
    bool open;
  };
  struct Slice {
    Edges edges;
    Buffer<Id> ids;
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
  void add_nodes(std::size_t first_new);
  void offer(Id id, Cost cost, Id parent);
  Path path_to(const Word* goal) const;

  const Problem& problem_;
  const Space& space_;
  Watch& watch_;
  const Bound* bound_;
  Array<Tie>* ties_;
  std::size_t words_;

  KeyIndex states_;
  Array<Node> nodes_;
  bool cut_ = false;
  Buffer<Id> too_dear_;  // states to which some way overflows
  std::uint64_t expanded_ = 0, generated_ = 0;
  Cost least_bound_ = no_way;  // among the states taken at this estimate
  std::uint64_t stalled_ = 0;  // states taken since it last fell
  Cost least_bound_ever_ = no_way;
  std::unique_ptr<Room> room_;
};

}  // namespace fewest
