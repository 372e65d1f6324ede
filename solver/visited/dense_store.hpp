// Layers of a space with a dense index, as bit arrays. An index costs one bit while layers are
// narrow, two more for a path through reversible moves, and one more plus one a thread once a layer
// is wide. A path through one-way moves costs each state's key instead.
#pragma once

#include "solver/visited/layer_log.hpp"

namespace fewest {

class DenseStore final : public Store {
 public:
  /// Every index is below `size`. Where the space has no dense size, that is a guess about its
  /// keys.
  DenseStore(const Space& space, std::uint64_t size, Keys starts, Keep keep, Context& context);

  /// The least memory that the bit arrays take.
  static std::uint64_t bytes_needed(std::uint64_t size, bool reversible, Keep keep);

  /// A key that has proved the guess wrong, or 0. The store is of no further use then.
  Word misfit() const { return misfit_; }

  std::uint64_t advance(bool last) override;
  void scan(std::size_t depth, Scan visit) override;
  Keys list(std::size_t depth) override;
  bool look_up(std::size_t depth, Keys neighbours, KeyList& out) override;

 private:
  using BitArray = Buffer<Word>;
  struct Scratch {
    Batches batches;
    KeyList members, keys, indices;
    Edges edges;
    Word largest = 0;  // of the indices met
    BitArray reached;  // successors of a wide layer; with one for each worker, nothing is atomic
  };

  void note_misfit(Word index) const;
  Keys indices_of(Keys keys, Scratch& scratch) const;
  Keys keys_of(Keys indices, Scratch& scratch) const;
  Word* depth_marks(std::size_t depth) const;
  std::size_t words_in_use() const;

  void admit(Keys keys);
  void advance_list();
  void advance_bits();
  void widen();
  void mark_successors(Keys indices, Scratch& scratch) const;
  void mark_if_adjacent(Keys indices, Scratch& scratch) const;
  std::uint64_t merge_marks();
  void sweep(const BitArray& bits, Word flip, Visitor<Keys, Worker> visit);
  void record_newest();

  const Space& space_;
  const Traits& traits_;
  Context& context_;
  Keys starts_;
  std::uint64_t size_;
  bool key_is_index_;
  mutable std::atomic<Word> misfit_{0};

  std::size_t depth_ = ~std::size_t{0};
  std::uint64_t width_ = 0;
  std::uint64_t states_ = 0;
  bool wide_ = false;

  BitArray seen_;
  std::array<BitArray, 2> marks_;  // depth 1 and 2, modulo 3: enough to tell neighbours apart
  std::optional<LayerLog> log_;
  KeyList list_, next_list_;  // the newest layer's keys while it is narrow
  BitArray frontier_;         // its indices while it is wide
  std::vector<Scratch> scratch_{1};
};

}  // namespace fewest
