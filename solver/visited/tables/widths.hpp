// Tests that keys keep to the width, and indices to the size, that the puzzle declared.
#pragma once

#include <fewest/space.hpp>

namespace fewest {

Word largest_of_many(const Word* words, std::size_t count);

/// The largest of the keys' last words.
inline Word largest(Keys keys) {
  constexpr std::size_t worth_vectors = 32;
  if (keys.words == 1 && keys.count >= worth_vectors) return largest_of_many(keys.data, keys.count);
  Word most = 0;
  for (std::size_t i = 1; i <= keys.count; ++i)
    most = std::max(most, keys.data[i * keys.words - 1]);
  return most;
}

inline void require_declared_width(const Space& space, Keys keys) {
  const Traits& traits = space.traits();
  const std::size_t used = traits.key_bits % 64;
  if (used != 0 && largest(keys) >> used != 0) {
    refuse_wide_key(traits.key_bits, traits.dense_size != 0 && !space.numbering);
  }
}

[[noreturn]] void refuse_index(Word index, std::uint64_t dense_size);

}  // namespace fewest
