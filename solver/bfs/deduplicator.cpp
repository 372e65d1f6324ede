#include "solver/bfs/deduplicator.hpp"

#include <fewest/cpu.hpp>

namespace fewest {
namespace {

constexpr Word taken = Word{1} << 63;
constexpr std::size_t run = 512;

}  // namespace

void Deduplicator::begin(const Partitioning& layout, std::size_t partition, std::size_t keys) {
  layout_ = &layout;
  partition_ = partition;
  if (layout.words > 1) {
    wide_keys_.reset(keys + keys / 2);
    return;
  }
  // Sparse while that fits the second-level cache; beyond it, memory matters more.
  capacity_ = std::max(std::min<std::size_t>(4 * keys, 1 << 16), keys + keys / 2) + 1;
  if (capacity_ >> 32 != 0) throw GaveUp(Limit::memory);
  if (capacity_ * sizeof(Word) > slots_.bytes()) {
    slots_ = {};
    slots_ = Block(*watch_, (capacity_ + capacity_ / 8) * sizeof(Word));
  } else {
    std::memset(slots_.as<Word>(), 0, capacity_ * sizeof(Word));
  }
}

/// Whether a key is new cannot be predicted, so no branch depends on it. Each round tries one slot
/// for every key, and those that meet another key go on to the next round and the next slot.
template <bool Report>
Word* Deduplicator::insert(Records records, Word* fresh) {
  // NOLINTBEGIN(*-member-init): written before they are read
  std::array<Word, run> entries;
  std::array<std::uint32_t, run> places;
  // NOLINTEND(*-member-init)
  Word* const slots = slots_.as<Word>();
  const Word capacity = capacity_;
  const Word mask = layout_->record_mask;
  for (std::size_t first = 0; first < records.count; first += run) {
    std::size_t count = std::min(run, records.count - first);
    const std::byte* from = records.data + first * records.stride;
    for (std::size_t i = 0; i < count; ++i)
      entries[i] = (load_word(from + i * records.stride) & mask) | taken;
    with_widest_vectors([&, count] {
      for (std::size_t i = 0; i < count; ++i) {
        places[i] = static_cast<std::uint32_t>((mix(entries[i]) << 16 >> 32) * capacity >> 32);
      }
    });
    while (count > 0) {
      std::size_t colliding = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const Word entry = entries[i];
        const std::uint32_t place = places[i];
        const Word old = slots[place];
        const Word empty = ~old >> 63;
        const Word held = old | (entry & -empty);
        slots[place] = held;
        if constexpr (Report) {
          *fresh = entry;
          fresh += empty;
        }
        entries[colliding] = entry;
        places[colliding] = place;
        colliding += held != entry ? 1 : 0;
      }
      count = colliding;
      for (std::size_t i = 0; i < count; ++i)
        places[i] = places[i] + 1 == capacity ? 0 : places[i] + 1;
    }
  }
  return fresh;
}

void Deduplicator::add_old(Records records) {
  if (layout_->words > 1) {
    unused_.clear();
    add(records, unused_);
  } else {
    insert<false>(records, nullptr);
  }
}

void Deduplicator::add(Records records, KeyList& fresh) {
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

}  // namespace fewest
