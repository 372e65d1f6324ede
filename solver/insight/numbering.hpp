// Numbers a fixed set of states from 0. Keys that lie close together are ranked in a bit array, for
// at most 16 bytes a state. Others are sorted by their hash, for two bytes a state, so that a
// look-up meets one run of whole keys.
#pragma once

#include "solver/tables/key_index.hpp"

namespace fewest {

class Numbering {
 public:
  /// `keys` are distinct, each `words` wide.
  Numbering(Watch& watch, Array<Word> keys, std::size_t words);

  /// In the order of their numbers.
  Keys keys() const { return {keys_.data(), count_, words_}; }
  /// Sets `ids` to the keys' numbers, and to `keys().count` for one that is not in the set.
  /// Several threads may call it.
  void find(Keys keys, Buffer<Id>& ids) const;

 private:
  struct Run {
    Word bits;
    Word before;  // how many keys the runs before this one hold
  };
  void rank(Word largest);
  void sort_by_hash(Watch& watch);
  void find_ranked(Keys keys, Id* ids) const;
  void find_hashed(Keys keys, Id* ids) const;

  std::size_t words_;
  std::size_t count_;
  Array<Word> keys_;
  Array<Run> runs_;
  Array<Id> first_of_bucket_;
};

}  // namespace fewest
