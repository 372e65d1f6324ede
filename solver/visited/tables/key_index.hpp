// Numbers keys in the order of their arrival. Each costs its words and 5 to 11 bytes of table;
// there can be just under 2^32. Keys that are a dense index are not hashed but looked up in pages
// of 16, at 4 to 64 bytes each: neighbouring states then share cache lines.
#pragma once

#include <fewest/space.hpp>

namespace fewest {

using Id = std::uint32_t;
inline constexpr Id no_id = ~Id{0};

class KeyIndex {
 public:
  /// If there is a `dense_size`, it throws at a key that is not below it.
  explicit KeyIndex(std::size_t words, std::uint64_t dense_size = 0)
      : words_(words), dense_size_(dense_size < no_id ? dense_size : 0) {}
  explicit KeyIndex(const Space& space)
      : KeyIndex(space.traits().words(), space.numbering ? 0 : space.traits().dense_size) {}

  std::size_t size() const { return size_; }
  Keys keys() const { return {keys_.data(), size_, words_}; }
  const Word* operator[](std::size_t id) const { return keys()[id]; }

  /// Sets `ids` to the keys' numbers. New keys get the next ones, from `size()` on.
  void insert(Keys keys, Buffer<Id>& ids) {
    if (is_paged()) {
      insert_paged(keys.data, keys.count, ids.resize(keys.count));
    } else {
      insert_hashed(keys, ids);
    }
  }
  /// The same, with `no_id` for a key that is absent. Several threads may call it.
  void find(Keys keys, Buffer<Id>& ids) const;
  /// Inserts any number of keys, and tests the limits on the way.
  void insert_all(Keys keys);
  void reserve(std::size_t keys);
  /// Keeps its memory. It must have no `dense_size`.
  void clear();

 private:
  /// An id plus one, and in the bits that no id needs yet, some of its key's hash. Or else 0.
  using Slot = std::uint32_t;
  static constexpr std::size_t page_ids = 16;

  bool is_paged() const { return !directory_.empty(); }
  void turn_paged();
  void insert_paged(const Word* keys, std::size_t count, Id* ids);
  void insert_hashed(Keys keys, Buffer<Id>& ids);
  void probe(Keys keys, Buffer<Id>& ids, const auto& on_absent) const;

  std::size_t words_;
  Buffer<Word> keys_;
  Buffer<Slot> slots_;
  std::size_t size_ = 0;

  std::uint64_t dense_size_;
  Buffer<Id> directory_;  // the page of each run of indices, or 0
  Buffer<Id> pages_;      // each id plus one; page 0 stays empty
  Id page_count_ = 1;
};

}  // namespace fewest
