// Numbers a fixed set of states from 0. Keys that lie close together are ranked in a bit array, for
// at most 16 bytes a state and no hashing; others go into a `KeyIndex`.
#pragma once

#include "solver/tables/key_index.hpp"

namespace fewest {

class Numbering {
 public:
  /// `keys` are distinct, each `words` wide.
  Numbering(Watch& watch, Array<Word> keys, std::size_t words);

  /// In the order of their numbers.
  Keys keys() const { return keys_; }
  /// Sets `ids` to the keys' numbers, and to `keys().count` for one that is not in the set.
  /// Several threads may call it.
  void find(Keys keys, Buffer<Id>& ids) const;

 private:
  struct Run {
    Word bits;
    Word before;  // how many keys the runs before this one hold
  };
  void rank(Word largest);

  Array<Word> ranked_;
  Array<Run> runs_;
  KeyIndex index_;
  Keys keys_;
};

}  // namespace fewest
