// The cells of a sliding-tile board, and the order in which a state lists its tiles.
#pragma once

#include "puzzles/tiles/board.hpp"

#include <array>

namespace fewest::tiles {

inline constexpr std::string_view directions = "UDLR";

struct Grid {
  explicit Grid(const Board& goal) : rows(goal.rows), cols(goal.cols) {
    for (int cell = 0; cell < rows * cols; ++cell) {
      const auto step = [&](bool inside, int by) {
        return static_cast<std::uint16_t>(inside ? cell + by : cell);
      };
      neighbours.push_back({step(cell >= cols, -cols), step(cell < (rows - 1) * cols, cols),
                            step(cell % cols > 0, -1), step(cell % cols < cols - 1, 1)});
    }
    order_tiles(goal.cell_of(0));
  }

  unsigned cells() const { return static_cast<unsigned>(homes.size()); }
  unsigned transposed(unsigned cell) const {
    const auto side = static_cast<unsigned>(cols);
    return cell % side * side + cell / side;
  }
  /// Whether the goal is its own mirror image, up to the tiles' names.
  bool is_symmetric() const { return rows == cols && transposed(homes[0]) == homes[0]; }

  int rows, cols;
  /// In the order of `directions`. Beyond the edge, a cell is its own neighbour.
  std::vector<std::array<std::uint16_t, 4>> neighbours;
  /// The goal cell of each tile, the blank's first. Tiles that are close here are close on the
  /// board, so any run of them makes a good pattern.
  std::vector<unsigned> homes;

 private:
  /// The blank's row comes first, and then the rest, up and down in bands of two columns.
  void order_tiles(int blank) {
    homes.push_back(static_cast<unsigned>(blank));
    const auto add = [&](int row, int col) {
      if (col < cols && row * cols + col != blank)
        homes.push_back(static_cast<unsigned>(row * cols + col));
    };
    const int blank_row = blank / cols;
    for (int col = cols; col-- > 0;) add(blank_row, col);
    bool downwards = blank_row < rows / 2;
    for (int col = 0; col < cols; col += 2, downwards = !downwards) {
      for (int i = 0; i < rows; ++i) {
        const int row = downwards ? i : rows - 1 - i;
        if (row == blank_row) continue;
        add(row, col);
        add(row, col + 1);
      }
    }
  }
};

}  // namespace fewest::tiles
