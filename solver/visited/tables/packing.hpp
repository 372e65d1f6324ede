// Keys as runs of bytes, with no unused ones. Both functions touch up to 7 bytes past the run.
#pragma once

#include "solver/visited/tables/hashing.hpp"

namespace fewest {

inline constexpr std::size_t packing_slack = sizeof(Word);

constexpr std::size_t bytes_for(std::size_t bits) { return (bits + 7) / 8; }

/// Writes the lowest `stride` bytes of each key.
inline void pack(Keys keys, std::size_t stride, std::byte* out) {
  if (stride == sizeof(std::uint32_t)) {  // a common width, and one that vectors can convert
    for (std::size_t i = 0, count = keys.count; i < count; ++i) {
      const auto low = static_cast<std::uint32_t>(keys.data[i]);
      std::memcpy(out + i * sizeof low, &low, sizeof low);
    }
    return;
  }
  with_width(keys.words, [&](auto width) {
    for (std::size_t i = 0; i < keys.count; ++i) {
      std::memcpy(out + i * stride, keys.data + i * width.words(), width.words() * sizeof(Word));
    }
  });
}

/// Replaces `out` by `count` keys of `words` words, from `stride` bytes each.
inline Keys unpack(const std::byte* in, std::size_t count, std::size_t stride, std::size_t words,
                   KeyList& out) {
  const Word last_mask = low_bits(8 * (stride - (words - 1) * sizeof(Word)));
  Word* keys = out.resize(count * words);
  if (stride == sizeof(std::uint32_t)) {
    for (std::size_t i = 0; i < count; ++i) {
      std::uint32_t low = 0;
      std::memcpy(&low, in + i * sizeof low, sizeof low);
      keys[i] = low;
    }
    return {keys, count, 1};
  }
  with_width(words, [&](auto width) {
    for (std::size_t i = 0; i < count; ++i) {
      Word* key = keys + i * width.words();
      std::memcpy(key, in + i * stride, width.words() * sizeof(Word));
      key[width.words() - 1] &= last_mask;
    }
  });
  return {keys, count, words};
}

}  // namespace fewest
