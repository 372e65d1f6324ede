// Classic Klotski by a plain breadth-first search over a hash set of packed boards, as one would
// write it by hand. Prints the fewest moves, and on standard error the seconds that it searched.
#include <boost/unordered/unordered_flat_set.hpp>

#include <array>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <string_view>
#include <vector>

namespace {

/// Three bits a cell: the shape whose top left corner lies there, or 0.
using Board = std::uint64_t;
using Cells = std::uint32_t;

constexpr int rows = 5, cols = 4, area = rows * cols;
constexpr unsigned big = 4;
constexpr std::array<int, 5> heights{0, 1, 1, 2, 2}, widths{0, 1, 2, 1, 2};
constexpr std::array<Cells, 5> footprints{0, 0x1, 0x3, 0x11, 0x33};
constexpr std::string_view classic = "3403 0000 3203 0110 1001";

unsigned shape_at(Board board, int cell) { return board >> 3 * cell & 7; }

/// Calls `visit` with each board that one piece makes by going any distance, round corners too.
void for_each_move(Board board, const auto& visit) {
  Cells full = 0;
  for (int cell = 0; cell < area; ++cell) full |= footprints[shape_at(board, cell)] << cell;
  for (int from = 0; from < area; ++from) {
    const unsigned shape = shape_at(board, from);
    if (shape == 0) continue;
    const Cells others = full ^ footprints[shape] << from;
    Cells reached = 1U << from;
    std::array<int, area> stack;
    std::size_t size = 0;
    const auto step_to = [&](int to) {
      if ((reached >> to & 1) != 0 || (footprints[shape] << to & others) != 0) return;
      reached |= 1U << to;
      stack[size++] = to;
      visit(board ^ Board{shape} << 3 * from ^ Board{shape} << 3 * to);
    };
    for (stack[size++] = from; size > 0;) {
      const int at = stack[--size];
      if (at >= cols) step_to(at - cols);
      if (at / cols + heights[shape] < rows) step_to(at + cols);
      if (at % cols > 0) step_to(at - 1);
      if (at % cols + widths[shape] < cols) step_to(at + 1);
    }
  }
}

int fewest_moves(Board start) {
  boost::unordered_flat_set<Board> seen{start};
  std::vector<Board> layer{start};
  std::vector<Board> next;
  for (int moves = 1; !layer.empty(); ++moves, layer.swap(next)) {
    next.clear();
    bool solved = false;
    for (const Board board : layer) {
      for_each_move(board, [&](Board after) {
        if (!seen.insert(after).second) return;
        next.push_back(after);
        solved |= shape_at(after, 3 * cols + 1) == big;
      });
      if (solved) return moves;
    }
  }
  return -1;
}

}  // namespace

int main() {
  Board start = 0;
  int cell = 0;
  for (const char shape : classic) {
    if (shape != ' ') start |= static_cast<Board>(shape - '0') << 3 * cell++;
  }
  const auto began = std::chrono::steady_clock::now();
  const int moves = fewest_moves(start);
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
  std::cout << moves << '\n';
  std::cerr << spent.count() << '\n';
}
