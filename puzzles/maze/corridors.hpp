// Long moves for a maze of narrow passages: from a junction, round every bend, to the next one.
#pragma once

#include "puzzles/maze/grid.hpp"

#include <array>
#include <bit>
#include <limits>

namespace fewest::maze {

class Corridors {
 public:
  explicit Corridors(const Grid& open) : open_(open), steps_{-1, -open.stride(), 1, open.stride()} {
    for (unsigned exits = 0; exits < bends_.size(); ++exits) {
      Cell sum = 0;
      for (unsigned way = 0; way < 4; ++way) sum += (exits >> way & 1) * steps_[way];
      bends_[exits] = std::popcount(exits) == 2 ? sum : no_corridor;
    }
  }

  /// Calls `arrive(cell, length)` for each corridor from `from` that is not a dead end.
  void leave(Cell from, Cell came_from, Goals goals, const auto& arrive) const {
    for (unsigned exits = exits_of(from); exits != 0; exits &= exits - 1) {
      if (from + first_step(exits) == came_from) continue;
      const End end = follow(from, first_step(exits), goals, [](Cell) {});
      if (end.cell == came_from) continue;
      if (!std::has_single_bit(exits_of(end.cell)) || goals.has(end.cell)) {
        arrive(end.cell, end.length);
      }
    }
  }

  /// Calls `visit(cell)` along the shortest corridor from `from` to `to`.
  void retrace(Cell from, Cell to, Goals goals, const auto& visit) const {
    Cell best = 0;
    Cell shortest = no_corridor;
    for (unsigned exits = exits_of(from); exits != 0; exits &= exits - 1) {
      if (best == 0 && std::has_single_bit(exits)) {
        best = first_step(exits);
      } else if (const End end = follow(from, first_step(exits), goals, [](Cell) {});
                 end.cell == to && end.length < shortest) {
        best = first_step(exits);
        shortest = end.length;
      }
    }
    follow(from, best, goals, visit);
  }

 private:
  static constexpr Cell no_corridor = std::numeric_limits<Cell>::max();
  struct End {
    Cell cell, length;
  };

  /// A bit for each of `steps_` that is open.
  unsigned exits_of(Cell cell) const {
    return static_cast<unsigned>((open_.from(cell - 1, -1) & 2) | (open_.from(cell - 1) & 5) |
                                 (open_.from(cell - 1, 1) & 2) << 2);
  }
  Cell first_step(unsigned exits) const {
    return steps_[static_cast<std::size_t>(std::countr_zero(exits))];
  }

  End follow(Cell from, Cell step, Goals goals, const auto& visit) const {
    End end{from, 0};
    const auto advance = [&] {
      visit(end.cell += step);
      ++end.length;
      if (end.cell == from || goals.has(end.cell)) [[unlikely]]
        return no_corridor;
      return bends_[exits_of(end.cell)];
    };
    for (;;) {
      Cell bend = advance();
      // Most mazes bend only at every other cell. A branch that is always right hides the wait for
      // the cell between; the bend itself cannot be guessed, so it is taken without one.
      if (bend == 0) [[likely]]
        bend = advance();
      if (bend == no_corridor) return end;
      step += bend;
    }
  }

  const Grid& open_;
  std::array<Cell, 4> steps_;
  std::array<Cell, 16> bends_{};  // by exits: the step out minus the step in
};

}  // namespace fewest::maze
