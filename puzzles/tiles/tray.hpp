// The cells of a sliding-tile board, and the order in which a state lists its tiles.
#pragma once

#include "puzzles/tiles/board.hpp"

#include <array>

namespace fewest::tiles {

inline constexpr std::string_view directions = "UDLR";

struct Tray {
  explicit Tray(const Board& goal) : rows(goal.rows), cols(goal.cols) {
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
  /// Seen from the blank's corner: up and down in bands of two columns, then back along the far
  /// row. The first pattern so surrounds the blank's home, and knows what the last moves must be.
  void order_tiles(int blank) {
    homes.push_back(static_cast<unsigned>(blank));
    const auto add = [&](int row, int col) {
      const int cell = (2 * (blank / cols) < rows ? row : rows - 1 - row) * cols +
                       (2 * (blank % cols) < cols ? col : cols - 1 - col);
      if (col < cols && cell != blank) homes.push_back(static_cast<unsigned>(cell));
    };
    for (int col = 0; col < cols; col += 2) {
      for (int i = 0; i < rows - 1; ++i) {
        const int row = col % 4 == 0 ? rows - 2 - i : i;
        add(row, col);
        add(row, col + 1);
      }
    }
    for (int col = cols; col-- > 0;) add(rows - 1, col);
  }
};

}  // namespace fewest::tiles
