// A dense index for permutations of up to 16 things, packed four bits each with the first lowest.
// The last thing counts most, so states that differ only near the front lie near each other.
#pragma once

#include <fewest/bits.hpp>

namespace fewest {

constexpr std::uint64_t factorial(unsigned n) {
  std::uint64_t product = 1;
  for (unsigned i = 2; i <= n; ++i) product *= i;
  return product;
}

/// 0, 1, 2 and so on, in order.
constexpr Word identity_permutation(unsigned size) {
  return 0xfedcba9876543210 & low_bits(4 * std::size_t{size});
}

/// A number below `factorial(size)`. Each place gives a digit: how many smaller things come before
/// it. The loop has no branch and a fixed length, so that a batch of states is ranked in vectors.
constexpr std::uint64_t permutation_rank(Word packed, unsigned size) {
  const Word ones = 0x1111111111111110 & low_bits(4 * std::size_t{size});
  std::uint64_t rank = 0;
  std::uint64_t weight = 1;
  Word smaller = 0;  // for each value, how many smaller ones have come
#pragma GCC unroll 16
  for (unsigned i = 0; i < 16; ++i) {
    const Word shift = packed >> 4 * i << 2 & 60;
    rank += (smaller >> shift & 15) * weight;
    weight *= i + 1;
    smaller += ones << shift;
  }
  return rank;
}

constexpr Word permutation_at(std::uint64_t rank, unsigned size) {
  Word digits = 0;
  // Unrolled, the divisors are constants.
#pragma GCC unroll 16
  for (unsigned i = 0; i < 16; ++i) {
    if (i == size) break;
    digits = digits << 4 | rank % (i + 1);
    rank /= i + 1;
  }
  Word packed = 0;
  Word unused = identity_permutation(16);
  for (unsigned i = 0; i < size; ++i, digits >>= 4) {
    const Word shift = (digits & 15) * 4;
    const Word below = (Word{1} << shift) - 1;
    packed = packed << 4 | (unused >> shift & 15);
    unused = (unused & below) | (unused >> 4 & ~below);
  }
  return packed;
}

}  // namespace fewest
