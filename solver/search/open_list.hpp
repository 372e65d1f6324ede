// A radix heap: a priority queue whose least priority never falls. Equal priorities come out last
// in, first out, which sends A* straight for the goal once it has the right cost.
#pragma once

#include "solver/visited/tables/key_index.hpp"

#include <array>
#include <bit>

namespace fewest {

class OpenList {
 public:
  /// Empties it, but keeps its memory.
  void clear() {
    for (; filled_ != 0; filled_ &= filled_ - 1) lowest_bucket().clear();
    ready_.clear();
    least_ = 0;
  }

  /// The priority of what `pop` gives.
  Cost least() const { return least_; }
  bool has_least() const { return !ready_.empty(); }

  /// A priority below `least()` counts as `least()`.
  void push(Cost priority, Id id) {
    if (priority <= least_) {
      ready_.push(id);
      return;
    }
    const int bucket = 63 - std::countl_zero(static_cast<Word>(priority ^ least_));
    buckets_[static_cast<std::size_t>(bucket)].push({priority, id});
    filled_ |= Word{1} << bucket;
  }

  Id pop() {
    ready_.end_at(ready_.end() - 1);
    return *ready_.end();
  }

  /// Takes out up to `most` of those that come soon, as long as `take(priority, id)` accepts them.
  void pop_early(std::size_t most, const auto& take) {
    for (; most > 0 && filled_ != 0; --most) {
      Buffer<Entry>& bucket = lowest_bucket();
      Entry* const last = bucket.end() - 1;
      if (!take(last->priority, last->id)) return;
      bucket.end_at(last);
      filled_ &= filled_ - Word{bucket.empty()};
    }
  }

  /// Moves on to the next priority, once `has_least()` is false. Returns false if there is none.
  bool advance() {
    if (filled_ == 0) return false;
    Buffer<Entry>& bucket = lowest_bucket();
    filled_ &= filled_ - 1;
    least_ = no_way;
    for (const Entry& entry : bucket) least_ = std::min(least_, Cost{entry.priority});
    for (const Entry& entry : bucket) push(entry.priority, entry.id);
    bucket.clear();
    return true;
  }

 private:
  struct [[gnu::packed]] Entry {
    Cost priority;
    Id id;
  };
  Buffer<Entry>& lowest_bucket() {
    return buckets_[static_cast<std::size_t>(std::countr_zero(filled_))];
  }

  Cost least_ = 0;
  Buffer<Id> ready_;
  std::array<Buffer<Entry>, 64> buckets_;  // by the highest bit that differs from `least_`
  Word filled_ = 0;
};

}  // namespace fewest
