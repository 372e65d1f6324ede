// Finds the new keys of one partition, in a table that is small enough to stay in cache.
#pragma once

#include "solver/visited/partitions/partitioning.hpp"
#include "solver/visited/tables/key_set.hpp"

namespace fewest {

class Deduplicator {
 public:
  explicit Deduplicator(std::size_t words) : wide_keys_(words) {}

  /// Starts on a partition, to which at most `keys` keys will be added.
  void begin(const Partitioning& layout, std::size_t partition, std::size_t keys);
  /// Adds keys that are known to be old.
  void add_old(Records records);
  /// Adds keys, and appends those that were new to `fresh`.
  void add(Records records, KeyList& fresh);

 private:
  template <bool Report>
  Word* insert(Records records, Word* fresh);

  const Partitioning* layout_ = nullptr;
  std::size_t partition_ = 0;
  Buffer<Word> slots_;  // for one-word keys: a record and a set bit, or 0
  std::size_t capacity_ = 0;
  KeySet wide_keys_;
  KeyList scratch_, unused_;
};

}  // namespace fewest
