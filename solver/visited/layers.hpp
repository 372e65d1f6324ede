// Breadth-first search, one layer at a time, in whichever store suits the space. Solving,
// exploring, searching from both ends, counting and filling pattern databases all run on this.
#pragma once

#include "solver/visited/store.hpp"

namespace fewest {

class DenseStore;
class KeyGuess;
class WorkDir;

/// Whether a search may use the work folder that the options name.
enum class Disk : std::uint8_t { never, if_asked };

class Layers {
 public:
  /// Builds layer 0, the starts.
  Layers(const Problem& problem, Keep keep, Disk disk = Disk::never);
  ~Layers();

  std::size_t depth() const { return depth_; }
  std::uint64_t width() const { return width_; }
  std::uint64_t states() const { return states_; }

  /// Builds the next layer. Returns false, and is spent, if that is empty.
  bool advance(bool last = false);

  /// Shows the newest layer, perhaps to several workers at once.
  void scan(Scan visit) { store_->scan(depth_, visit); }

  /// Replaces `found` by what `pick(batch, out)` appends for the batches of a layer.
  void collect(std::size_t depth, KeyList& found, const auto& pick) {
    found.clear();
    if (const Keys list = store_->list(depth); list.data != nullptr) {
      pick(list, found);
    } else {
      collect_from_store(depth, found, pick);
    }
  }
  /// The same with a filter's `pick`.
  void select(std::size_t depth, KeyList& found, const auto& filter) {
    collect(depth, found, [&](Keys batch, KeyList& out) { filter.pick(batch, out); });
  }
  /// Both replace `found`: by the newest layer, and by its goals.
  void collect_newest(KeyList& found) {
    collect(depth_, found, [](Keys batch, KeyList& out) { out.append(batch); });
  }
  void collect_goals(KeyList& found) {
    collect(depth_, found, [this](Keys batch, KeyList& out) { space_.find_goals(batch, out); });
  }

  /// Replaces `parents` by the states of layer `depth - 1` that have a move to one of `children`,
  /// which lie in layer `depth`. A state may be listed twice.
  void find_parents(std::size_t depth, Keys children, KeyList& parents);

  /// Calls `visit(depth, key)` along a path from `key`, in the newest layer, back to a start. Of
  /// several parents it takes the least of those that a move leads back to, or else of those whose
  /// keys differ least. So the path is the same in every store, thread and rank.
  void trace_back(const Word* key, Visitor<std::size_t, const Word*> visit) {
    trace_back(depth_, key, visit);
  }
  /// The same from an earlier layer.
  void trace_back(std::size_t depth, const Word* key, Visitor<std::size_t, const Word*> visit);

 private:
  void open_work_dir(const Problem& problem);
  std::uint64_t open_store(bool dense);
  KeyGuess guess_at_keys() const;
  bool has_outgrown_guess();
  void look_at_keys();
  bool is_time_for_dense() const;
  void collect_from_store(std::size_t depth, KeyList& found, Visitor<Keys, KeyList&> pick);
  void find_parents_by_way_back(std::size_t depth, const Word* child, KeyList& parents);
  void select_neighbours(std::size_t depth, Keys neighbours, KeyList& found);
  void find_most_alike_parents(std::size_t depth, const Word* child, KeyList& parents);
  void find_least_parent(std::size_t depth, const Word* child, KeyList& parents);

  const Space& space_;
  const Traits& traits_ = space_.traits();
  Keep keep_;
  Context& context_;
  KeyList starts_;
  std::unique_ptr<WorkDir> work_dir_;
  std::unique_ptr<Space> grouped_;
  std::unique_ptr<Store> store_;
  const DenseStore* guessing_ = nullptr;  // the store, while its size is a guess
  bool may_turn_dense_ = false;
  Word used_bits_ = 0;  // of the keys, as far as is known, where the puzzle declares no dense size
  std::uint64_t next_look_;

  std::size_t depth_ = 0;
  std::uint64_t width_ = 0;
  std::uint64_t states_ = 0;
  Edges edges_;
  std::vector<KeyList> found_by_worker_;
};

}  // namespace fewest
