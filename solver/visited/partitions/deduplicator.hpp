// Finds the new keys of one partition, in a table that is small enough to stay in cache.
#pragma once

#include <fewest/limits.hpp>

#include "solver/visited/partitions/partitioning.hpp"
#include "solver/visited/tables/key_set.hpp"
#include "solver/visited/tables/probing.hpp"

namespace fewest {

class Deduplicator {
 public:
  explicit Deduplicator(std::size_t words) : wide_keys_(words) {}

  /// Starts on a partition, to which at most `keys` keys will be added.
  void begin(const Partitioning& layout, std::size_t partition, std::size_t keys) {
    layout_ = &layout;
    partition_ = partition;
    if (layout.words > 1) {
      wide_keys_.reset(layout.words > 2 ? keys : keys + keys / 2);
      return;
    }
    // Sparse while that fits the second-level cache; beyond it, memory matters more.
    capacity_ = std::max(std::min<std::size_t>(4 * keys, 1 << 16), keys + keys / 2) + 1;
    if (capacity_ >> 32 != 0) throw LimitReached(Limit::memory);
    if (capacity_ > slots_.size()) {
      slots_ = {};
      slots_ = Buffer<Word>(capacity_ + capacity_ / 8);
    } else {
      std::fill_n(slots_.data(), capacity_, 0);
    }
  }

  /// Adds keys that are known to be old.
  void add_old(Records records) {
    if (layout_->words > 1) {
      unused_.clear();
      add(records, unused_);
    } else {
      insert<false>(records, nullptr);
    }
  }

  /// Adds keys, and appends those that were new to `fresh`.
  void add(Records records, KeyList& fresh) {
    if (layout_->words > 1) {
      wide_keys_.insert(layout_->keys_of(partition_, records, scratch_), fresh);
      return;
    }
    Word* const first = fresh.room(records.count + 1);
    Word* const last = insert<true>(records, first);
    with_widest_vectors([layout = *layout_, partition = partition_, first, last] {
      for (Word* key = first; key != last; ++key) *key = layout.key_of(partition, *key & ~taken);
    });
    fresh.end_at(last);
  }

 private:
  static constexpr Word taken = Word{1} << 63;

  template <bool Report>
  Word* insert(Records records, Word* fresh) {
    ProbeRun run;
    const Word mask = layout_->record_mask;
    for (std::size_t first = 0; first < records.count; first += ProbeRun::size) {
      const std::size_t count = std::min(ProbeRun::size, records.count - first);
      const std::byte* from = records.data + first * records.stride;
      for (std::size_t i = 0; i < count; ++i) {
        run.entries[i] = (load_word(from + i * records.stride) & mask) | taken;
      }
      fresh = run.insert<Report>(count, slots_.data(), capacity_, fresh);
    }
    return fresh;
  }

  const Partitioning* layout_ = nullptr;
  std::size_t partition_ = 0;
  Buffer<Word> slots_;  // for one-word keys: a record and a set bit, or 0
  std::size_t capacity_ = 0;
  KeySet wide_keys_;
  KeyList scratch_, unused_;
};

}  // namespace fewest
