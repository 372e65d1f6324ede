// An exact set of keys, by open addressing. A large one costs 1.25 to 1.9 times its keys' words;
// a small one is kept sparse, for speed. Wide keys would make such a table large and slow to grow,
// so they lie one after another in a `KeyIndex`.
#pragma once

#include "solver/visited/tables/key_index.hpp"

namespace fewest {

class KeySet {
 public:
  /// The set is small while it takes at most `cached_words`.
  explicit KeySet(std::size_t words, std::size_t cached_words = 1 << 16)
      : words_(words), cached_words_(cached_words) {}

  std::size_t size() const { return is_wide() ? wide_.size() : size_; }

  /// Adds the keys, and appends those that were new to `fresh`.
  void insert(Keys keys, KeyList& fresh);
  /// Empties the set, and sizes it for `expected` keys.
  void reset(std::size_t expected);
  void for_each(Visitor<Keys> visit) const;

 private:
  bool is_wide() const { return words_ > 2; }
  Word* slots() const;
  template <bool Large>
  Word* insert(auto width, Keys keys, Word* out);
  void grow(std::size_t needed);

  std::size_t words_, cached_words_;
  Buffer<Word> slots_;  // zeros mark an empty slot
  std::size_t capacity_ = 0;
  std::size_t max_size_ = 0;
  std::size_t size_ = 0;
  bool has_zero_ = false;
  KeyIndex wide_{words_};
};

}  // namespace fewest
