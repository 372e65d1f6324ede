// A few of the tiles, alone on the board. Each real move moves one tile, so the distances of
// patterns that share no tile add up to a lower bound.
#pragma once

#include "puzzles/tiles/grid.hpp"
#include "puzzles/tiles/placement.hpp"

#include <fmt/format.h>

namespace fewest::tiles {

inline constexpr unsigned max_pattern_cells = 64;

template <std::size_t Words>
class FewTiles {
 public:
  using State = Word;
  static constexpr bool reversible = true;

  /// The tiles from `first` on. A `mirrored` pattern looks at the board across its diagonal, and so
  /// gets a second opinion from the same table.
  FewTiles(const Grid& grid, unsigned first, unsigned count, bool mirrored)
      : placement_(grid.cells()), first_(first), count_(count), mirrored_(mirrored) {
    std::ranges::copy(grid.neighbours, neighbours_.begin());
    for (unsigned cell = 0; cell < grid.cells(); ++cell) {
      images_[cell] = static_cast<std::uint8_t>(mirrored ? grid.transposed(cell) : cell);
    }
    for (unsigned i = 0; i < count; ++i) {
      const unsigned home = grid.homes[first + i];
      home_ |= Word{home} << i * width();
      tiles_[i] =
          static_cast<unsigned>(std::ranges::find(grid.homes, images_[home]) - grid.homes.begin());
    }
    name = fmt::format("tiles {}x{}: {} at {:x}", grid.rows, grid.cols, count, home_);
  }

  State start() const { return home_; }
  bool goal(State s) const { return s == home_; }
  std::uint64_t dense_size() const { return Word{1} << count_ * width(); }

  void successors(State s, auto& emit) const {
    const unsigned end = count_ * width();
    Word taken = 0;
    for (unsigned shift = 0; shift < end; shift += width())
      taken |= Word{1} << (s >> shift & low_bits(width()));
    for (unsigned shift = 0; shift < end; shift += width()) {
      const Word cell = s >> shift & low_bits(width());
      for (const Word next : neighbours_[cell])
        emit.when((taken >> next & 1) == 0, 0, s ^ (cell ^ next) << shift);
    }
  }

  State project(const typename Placement<Words>::State& real) const {
    if (Words == 1 && !mirrored_) return real[0] >> first_ * width() & (dense_size() - 1);
    State s = 0;
    for (unsigned i = count_; i-- > 0;)
      s = s << width() | images_[placement_.cell_of(real, tiles_[i])];
    return s;
  }

  std::string name;

 private:
  unsigned width() const { return placement_.width(); }

  Placement<Words> placement_;
  unsigned first_, count_;
  bool mirrored_;
  Word home_ = 0;
  std::array<unsigned, 16> tiles_{};
  std::array<std::uint8_t, max_pattern_cells> images_{};
  std::array<std::array<std::uint16_t, 4>, max_pattern_cells> neighbours_{};
};

}  // namespace fewest::tiles
