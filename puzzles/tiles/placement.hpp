// A state of the sliding tiles: for each tile, a field that holds its cell. No field spans words.
#pragma once

#include <fewest/bits.hpp>

namespace fewest::tiles {

template <std::size_t Words>
class Placement {
 public:
  using State = std::array<Word, Words>;

  explicit Placement(unsigned cells) : cells_(cells), width_(bits_for(cells)) {
    for (unsigned field = 0; field < per_word(); ++field) ones_ |= Word{1} << field * width();
  }

  /// A board of up to 16 cells fits one word, and a constant width makes it quicker still.
  unsigned width() const { return Words == 1 ? 4 : width_; }
  std::size_t offset_of(unsigned tile) const {
    return std::size_t{word_of(tile)} * 64 + shift_of(tile);
  }
  std::size_t key_bits() const { return offset_of(cells_ - 1) + width(); }

  unsigned cell_of(const State& s, unsigned tile) const {
    return static_cast<unsigned>(s[word_of(tile)] >> shift_of(tile) & low_bits(width()));
  }
  /// For a state that starts as zeros.
  void put(State& s, unsigned tile, unsigned cell) const {
    s[word_of(tile)] |= Word{cell} << shift_of(tile);
  }

  /// Swaps the blank, which is tile 0 and on `blank`, with the tile on `cell`.
  State slide(State s, unsigned blank, unsigned cell) const {
    // Which word holds that tile cannot be guessed, so a few words are all tried, with no branch.
    Word change = blank ^ cell;
    for (std::size_t word = 0; word < Words && (Words <= 3 || change != 0); ++word) {
      // The lowest field that is zero after the exclusive or is the first to borrow.
      const Word differences = s[word] ^ ones_ * cell;
      const Word equal = (differences - ones_) & ~differences & ones_ << (width() - 1);
      s[word] ^= ((equal & -equal) >> (width() - 1)) * change;
      change &= -Word{equal == 0};
    }
    s[0] ^= blank ^ cell;
    return s;
  }

 private:
  unsigned per_word() const { return per_word_; }
  /// A product and a shift divide so small a number exactly, and sooner.
  unsigned word_of(unsigned tile) const { return Words == 1 ? 0 : tile * reciprocal_ >> 16; }
  unsigned shift_of(unsigned tile) const { return (tile - word_of(tile) * per_word()) * width(); }

  unsigned cells_, width_;
  unsigned per_word_ = 64 / width(), reciprocal_ = (1 << 16) / per_word_ + 1;
  Word ones_ = 0;
};

}  // namespace fewest::tiles
