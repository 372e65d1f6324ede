// Inserts a run of words into an open-addressed table that lies in cache.
#pragma once

#include <fewest/cpu.hpp>

#include "solver/visited/tables/hashing.hpp"

#include <array>

namespace fewest {

/// 1 for 0, and otherwise 0. Whether a key is new cannot be predicted, and a compiler would turn a
/// comparison into a branch.
inline Word if_zero(Word word) { return ((word - 1) & ~word) >> 63; }

/// A hash's first slot, among fewer than 2^32.
inline std::uint32_t small_home(Word hash, Word capacity) {
  return static_cast<std::uint32_t>(middle_of(hash) * capacity >> 32);
}

// NOLINTNEXTLINE(*-member-init): written before they are read
struct ProbeRun {
  static constexpr std::size_t size = 512;

  std::array<Word, size> entries;  ///< None is 0, which marks an empty slot.
  std::array<std::uint32_t, size> places;

  /// Inserts the first `count` entries. With `Report`, it writes those that were new from `fresh`
  /// on, and returns their end; it may write one word past that.
  ///
  /// No branch depends on what a slot holds. Each round tries one
  /// slot for every entry, and those that meet another go on to the next round and the next slot.
  template <bool Report>
  Word* insert(std::size_t count, Word* slots, Word capacity, Word* fresh) {
    with_widest_vectors([this, count, capacity] {
      for (std::size_t i = 0; i < count; ++i) places[i] = small_home(mix(entries[i]), capacity);
    });
    while (count > 0) {
      std::size_t colliding = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const Word entry = entries[i];
        const std::uint32_t place = places[i];
        const Word old = slots[place];
        const Word empty = if_zero(old);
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
      for (std::size_t i = 0; i < count; ++i) {
        places[i] = places[i] + 1 == capacity ? 0 : places[i] + 1;
      }
    }
    return fresh;
  }
};

}  // namespace fewest
