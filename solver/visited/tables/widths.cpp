#include "solver/visited/tables/widths.hpp"

#include <fewest/cpu.hpp>

namespace fewest {

Word largest_of_many(const Word* words, std::size_t count) {
  return with_widest_vectors([words, count] {
    Word most = 0;
    for (std::size_t i = 0; i < count; ++i) most = std::max(most, words[i]);
    return most;
  });
}

void refuse_wide_key(std::size_t key_bits, bool by_dense_size) {
  throw PuzzleFault(by_dense_size ? "dense_size" : "key_bits",
                    "it allows " + std::to_string(key_bits) + " bits, but a key has more");
}

void refuse_index(Word index, std::uint64_t dense_size) {
  throw PuzzleFault("dense_size", "it is " + std::to_string(dense_size) +
                                      ", but a state has the index " + std::to_string(index));
}

}  // namespace fewest
