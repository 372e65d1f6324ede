// Long moves for a maze of narrow passages: from a junction, round every bend, to the next one.
//
// A long corridor ends at its mouth, one cell short of the junction. The state then tells which way
// the walk came, and the next move, which leads through the junction, need not walk back to see.
#pragma once

#include "puzzles/maze/bit_grid.hpp"

#include <array>
#include <bit>
#include <limits>

namespace fewest::maze {

class Corridors {
 public:
  /// With thin walls the cell before a junction is a gap in a wall, and so cannot be a state.
  Corridors(const BitGrid& open, bool thin_walls)
      : open_(open), has_mouths_(!thin_walls), steps_{-1, -open.stride(), 1, open.stride()} {
    for (unsigned exits = 0; exits < bends_.size(); ++exits) {
      Cell sum = 0;
      for (unsigned way = 0; way < 4; ++way) sum += (exits >> way & 1) * steps_[way];
      bends_[exits] = std::popcount(exits) == 2 ? sum : no_corridor;
    }
  }

  /// Calls `arrive(cell, length)` for each corridor from `from` that is not a dead end.
  void leave(Cell from, Cell came_from, Goals goals, const auto& arrive) const {
    const Fork fork = fork_of(from, goals);
    if (from == came_from && fork.cell != from) {
      // A start that happens to be a mouth may go either way.
      for (unsigned exits = exits_of(from); exits != 0; exits &= exits - 1) {
        arrive(from + first_step(exits), Cell{1});
      }
      return;
    }
    for (unsigned exits = fork.exits; exits != 0; exits &= exits - 1) {
      const End end = stop_of(fork.cell, first_step(exits), goals);
      if (end.cell == no_cell || (from != came_from && is_within_a_step(end.cell, came_from)))
        continue;
      arrive(end.cell, end.length + Cell{fork.cell != from});
    }
  }

  /// Calls `visit(cell)` along the shortest of the moves from `from` to `to`.
  [[gnu::flatten]] void retrace(Cell from, Cell to, Goals goals, const auto& visit) const {
    if (is_within_a_step(from, to)) {
      visit(to);
      return;
    }
    const Fork fork = fork_of(from, goals);
    Cell step = 0;
    Cell shortest = no_corridor;
    for (unsigned exits = fork.exits; exits != 0; exits &= exits - 1) {
      if (step == 0 && std::has_single_bit(exits)) {
        step = first_step(exits);
      } else if (const End end = stop_of(fork.cell, first_step(exits), goals);
                 end.cell == to && end.length < shortest) {
        step = first_step(exits);
        shortest = end.length;
        if (end.is_mouth) break;  // which only one corridor has
      }
    }
    if (fork.cell != from) visit(fork.cell);
    follow(fork.cell, step, {to}, visit);
  }

 private:
  static constexpr Cell no_corridor = std::numeric_limits<Cell>::max();
  /// A shorter one ends on the junction itself, where the ways round a small loop meet as one
  /// state.
  static constexpr Cell long_corridor = 3;

  struct Fork {
    Cell cell;
    unsigned exits;
  };
  struct End {
    Cell cell, length, last_step;
    bool is_mouth = false;
  };

  /// A bit for each of `steps_` that is open.
  unsigned exits_of(Cell cell) const {
    return static_cast<unsigned>((open_.from(cell - 1, -1) & 2) | (open_.from(cell - 1) & 5) |
                                 (open_.from(cell - 1, 1) & 2) << 2);
  }
  Cell first_step(unsigned exits) const {
    return steps_[static_cast<std::size_t>(std::countr_zero(exits))];
  }
  bool is_within_a_step(Cell a, Cell b) const {
    return std::abs(a - b) <= 1 || std::abs(a - b) == open_.stride();
  }
  static bool is_junction(unsigned exits) {
    constexpr unsigned with_three_or_four_bits = 0b1110'1000'1000'0000;
    return (with_three_or_four_bits >> exits & 1) != 0;
  }

  /// Where the moves from `cell` part: at the junction whose mouth it is, or else at itself.
  Fork fork_of(Cell cell, Goals goals) const {
    const unsigned exits = exits_of(cell);
    if (bends_[exits] == no_corridor) return {cell, exits};
    const unsigned other = exits & (exits - 1);
    const bool is_first = is_junction(exits_of(cell + first_step(exits)));
    const bool is_other = is_junction(exits_of(cell + first_step(other)));
    const unsigned way = is_first ? exits ^ other : other;
    const Cell junction = cell + first_step(way);
    if (is_first == is_other || goals.has(junction)) return {cell, exits};
    const unsigned back = way << 2 | way >> 2;
    return {junction, exits_of(junction) & ~back};
  }

  /// The state in which a move along one corridor ends, or `no_cell` if it leads nowhere.
  End stop_of(Cell from, Cell step, Goals goals) const {
    End end = follow(from, step, goals, [](Cell) {});
    if (goals.has(end.cell)) return end;
    if (end.cell == from || !is_junction(exits_of(end.cell))) return {no_cell, 0, 0};
    end.is_mouth = has_mouths_ && end.length >= long_corridor;
    end.cell -= end.is_mouth ? end.last_step : 0;
    end.length -= end.is_mouth ? 1 : 0;
    return end;
  }

  End follow(Cell from, Cell step, Goals goals, const auto& visit) const {
    Cell cell = from;
    Cell length = 0;
    const auto advance = [&] {
      visit(cell += step);
      ++length;
      if (cell == from || goals.has(cell)) [[unlikely]]
        return no_corridor;
      return bends_[exits_of(cell)];
    };
    for (;;) {
      Cell bend = advance();
      // Most mazes bend only at every other cell. A branch that is always right hides the wait for
      // the cell between; the bend itself cannot be guessed, so it is taken without one.
      if (bend == 0) [[likely]]
        bend = advance();
      if (bend == no_corridor) return {cell, length, step};
      step += bend;
    }
  }

  const BitGrid& open_;
  bool has_mouths_;
  std::array<Cell, 4> steps_;
  std::array<Cell, 16> bends_{};  // by exits: the step out minus the step in
};

}  // namespace fewest::maze
