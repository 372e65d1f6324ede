// Hashing, comparing and copying keys, with loops compiled for one word, two words and any width.
#pragma once

#include <fewest/bits.hpp>

#include <cstring>

namespace fewest {

/// The top bits of the result depend on every bit of `word`.
constexpr Word mix(Word word) {
  word *= 0x9e3779b97f4a7c15;
  return (word ^ word >> 32) * 0xd6e8feb86659fd93;
}

/// Maps a hash onto `0..size - 1` by its top bits, for any size.
inline std::size_t scale(Word hash, std::size_t size) {
  return static_cast<std::size_t>(__extension__(static_cast<unsigned __int128>(hash) * size) >> 64);
}

/// Half of a hash. Its top bits may be a partition's, the same for all keys of a table.
inline std::uint32_t middle_of(Word hash) { return static_cast<std::uint32_t>(hash >> 16); }

/// A key width that is known at compile time, or at run time if `Fixed` is 0.
template <std::size_t Fixed>
struct Width {
  std::size_t run_time = Fixed;

  constexpr std::size_t words() const { return Fixed != 0 ? Fixed : run_time; }

  Word hash(const Word* key) const {
    Word value = mix(key[0]);
    for (std::size_t i = 1; i < words(); ++i) value = mix(std::rotl(value, 32) + key[i]);
    return value;
  }
  bool equal(const Word* a, const Word* b) const {
    Word difference = 0;
    for (std::size_t i = 0; i < words(); ++i) difference |= a[i] ^ b[i];
    return difference == 0;
  }
  Word differing_bits(const Word* a, const Word* b) const {
    Word bits = 0;
    for (std::size_t i = 0; i < words(); ++i) bits += static_cast<Word>(std::popcount(a[i] ^ b[i]));
    return bits;
  }
  bool is_zero(const Word* key) const {
    Word bits = 0;
    for (std::size_t i = 0; i < words(); ++i) bits |= key[i];
    return bits == 0;
  }
  void copy(const Word* from, Word* to) const {
    for (std::size_t i = 0; i < words(); ++i) to[i] = from[i];
  }
};

/// The loop is compiled for each width up to `Most`, and once for all the others.
template <std::size_t Most = 2, std::size_t Least = 1>
[[gnu::always_inline]] inline auto with_width(std::size_t words, const auto& loop) {
  if constexpr (Least > Most) {
    return loop(Width<0>{words});
  } else {
    if (words == Least) return loop(Width<Least>{});
    return with_width<Most, Least + 1>(words, loop);
  }
}

inline bool same_key(const Word* a, const Word* b, std::size_t words) {
  return words == 1 ? *a == *b : Width<0>{words}.equal(a, b);
}

inline Word load_word(const std::byte* from) {
  Word word = 0;
  std::memcpy(&word, from, sizeof word);
  return word;
}

}  // namespace fewest
