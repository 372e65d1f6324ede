// Helpers for writing `encode`, `decode` and dense indices.
#pragma once

#include <fewest/keys.hpp>

#include <array>
#include <bit>

namespace fewest {

/// How many bits tell `values` different values apart.
constexpr unsigned bits_for(std::uint64_t values) {
  return values <= 1 ? 0 : static_cast<unsigned>(std::bit_width(values - 1));
}

/// A word whose lowest `count` bits are set.
constexpr Word low_bits(std::size_t count) {
  return count >= 64 ? ~Word{0} : (Word{1} << count) - 1;
}

/// A key of `Words` words with fields of up to 64 bits at any bit offset. It starts as zeros.
template <std::size_t Words = 1>
struct Bits {
  std::array<Word, Words> words{};

  constexpr Word get(std::size_t offset, unsigned width) const {
    const std::size_t word = Words == 1 ? 0 : offset / 64;
    const std::size_t shift = offset % 64;
    Word value = words[word] >> shift;
    if constexpr (Words > 1) {
      if (shift + width > 64) value |= words[word + 1] << (64 - shift);
    }
    return value & low_bits(width);
  }

  /// Toggles the bits of `change` in the field at `offset`.
  constexpr void flip(std::size_t offset, Word change) {
    const std::size_t word = Words == 1 ? 0 : offset / 64;
    const std::size_t shift = offset % 64;
    words[word] ^= change << shift;
    if constexpr (Words > 1) {
      if (word + 1 < Words) words[word + 1] ^= change >> 1 >> (63 - shift);
    }
  }

  constexpr void set(std::size_t offset, unsigned width, Word value) {
    flip(offset, (get(offset, width) ^ value) & low_bits(width));
  }

  bool operator==(const Bits&) const = default;
};

/// Calls `make.template operator()<Words>()` with the smallest of a few word counts that holds
/// `key_bits`, so that small instances of a puzzle get small states.
auto with_words_for(std::size_t key_bits, const auto& make) {
  if (key_bits <= 64) return make.template operator()<1>();
  if (key_bits <= 256) return make.template operator()<4>();
  return make.template operator()<max_key_words>();
}

}  // namespace fewest
