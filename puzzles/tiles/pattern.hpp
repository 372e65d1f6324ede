// A few of the tiles, with the rest unnamed and free to move. Each real move moves one tile, so the
// distances of patterns that share no tile add up to a lower bound.
#pragma once

#include "puzzles/tiles/placement.hpp"
#include "puzzles/tiles/regions.hpp"
#include "puzzles/tiles/tray.hpp"

#include <fmt/format.h>

namespace fewest::tiles {

/// A set of cells is one word. Every board whose states take at most four words is this small.
inline constexpr unsigned max_pattern_cells = 64;

template <std::size_t Words>
class FewTiles {
 public:
  /// The tiles' cells, and above them the region that the blank is in.
  using State = Word;
  static constexpr bool reversible = true;

  /// The tiles from `first` on.
  FewTiles(const Tray& tray, unsigned first, unsigned count)
      : placement_(tray.cells()),
        count_(count),
        first_(first),
        blank_home_(tray.homes[0]),
        regions_(tray) {
    std::ranges::copy(tray.neighbours, neighbours_.begin());
    for (unsigned i = 0; i < count; ++i) home_ |= Word{tray.homes[first + i]} << i * width();
    name = fmt::format("tiles {}x{}: {} at {:x}, blank at {}", tray.rows, tray.cols, count, home_,
                       blank_home_);
  }

  State start() const { return home_ | region_of(taken(home_), blank_home_) << table_bits(); }
  bool goal(State s) const { return s == start(); }
  std::size_t table_bits() const { return count_ * width(); }
  std::uint64_t dense_size() const { return Word{Words == 1 ? Regions::count : 1} << table_bits(); }

  void successors(State s, auto& emit) const {
    const std::size_t end = table_bits();
    const State tiles = s & low_bits(end);
    const Word full = taken(s);
    const Word open = Words == 1 ? regions_.cells_of(full, s >> end) : ~full;
    for (unsigned shift = 0; shift < end; shift += width()) {
      const Word cell = s >> shift & low_bits(width());
      const Word others = full ^ Word { 1 } << cell;
      for (const Word next : neighbours_[cell]) {
        emit.when((open >> next & 1) != 0, 0,
                  (tiles ^ (cell ^ next) << shift) | region_of(others | Word{1} << next, cell)
                                                         << end);
      }
    }
  }

  State project(const typename Placement<Words>::State& real) const {
    if (Words == 1) return real[0] >> 4 * first_ & mask();
    State s = 0;
    for (unsigned i = 0; i < count_; ++i)
      s |= Word{placement_.cell_of(real, first_ + i)} << i * width();
    return s;
  }

  std::string name;

 protected:
  unsigned width() const { return placement_.width(); }
  Word mask() const { return (Word{1} << table_bits()) - 1; }

  Placement<Words> placement_;
  unsigned count_;

 private:
  Word taken(State s) const {
    Word cells = 0;
    for (unsigned i = 0; i < count_; ++i)
      cells |= Word{1} << (s >> i * width() & low_bits(width()));
    return cells;
  }

  /// Regions come from a table of every set of cells, so on a large board the blank is anywhere.
  Word region_of(Word full, Word blank) const { return Words == 1 ? regions_.of(full, blank) : 0; }

  unsigned first_, blank_home_;
  Regions regions_;
  Word home_ = 0;
  std::array<std::array<std::uint16_t, 4>, max_pattern_cells> neighbours_{};
};

/// Looks at the board across its diagonal, and so gets a second opinion from the same table.
template <std::size_t Words>
class MirroredTiles : public FewTiles<Words> {
 public:
  MirroredTiles(const Tray& tray, unsigned first, unsigned count)
      : FewTiles<Words>(tray, first, count) {
    for (unsigned cell = 0; cell < tray.cells(); ++cell) {
      images_[cell] = static_cast<std::uint8_t>(tray.transposed(cell));
      if (Words == 1) packed_images_ |= Word{images_[cell]} << 4 * cell;
    }
    for (unsigned i = 0; i < count; ++i) {
      tiles_[i] = static_cast<Word>(std::ranges::find(tray.homes, images_[tray.homes[first + i]]) -
                                    tray.homes.begin());
    }
  }

  Word project(const typename Placement<Words>::State& real) const {
    Word s = 0;
    if constexpr (Words == 1) {
      // No branch and no look-up depends on the state, so a batch is projected in vectors.
#pragma GCC unroll 8
      for (unsigned i = 0; i < 8; ++i)
        s |= (packed_images_ >> 4 * (real[0] >> 4 * tiles_[i] & 15) & 15) << 4 * i;
    } else {
      for (unsigned i = 0; i < this->count_; ++i) {
        s |= Word{images_[this->placement_.cell_of(real, static_cast<unsigned>(tiles_[i]))]}
             << i * this->width();
      }
    }
    return s & this->mask();
  }

 private:
  std::array<Word, 8> tiles_{};
  std::array<std::uint8_t, max_pattern_cells> images_{};
  Word packed_images_ = 0;
};

}  // namespace fewest::tiles
