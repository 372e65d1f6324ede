// A maze as its file gives it, and the readers of each form.
#pragma once

#include <fewest/definition.hpp>

#include "puzzles/maze/bit_grid.hpp"

namespace fewest::maze {

enum class Form : std::uint8_t { digits, drawing, thin_walls, map, image };

struct Layout {
  Form form = Form::drawing;
  /// With thin walls, posts and walls have rows and columns of their own, between the cells.
  BitGrid open{};
  BitGrid water{};  ///< Empty unless a map has some.
  bool has_size_line = false;
  std::optional<Place> start{};
  std::vector<Place> goals{};

  /// How far apart in `open` neighbouring cells are.
  int pitch() const { return form == Form::thin_walls ? 2 : 1; }
  int rows() const { return open.rows() / pitch(); }
  int cols() const { return open.cols() / pitch(); }
  /// From the user's row and column to those of `open`, and back.
  Place inward(Place cell) const {
    return {(cell.row + 1) * pitch() - 1, (cell.col + 1) * pitch() - 1};
  }
  Place outward(Place place) const { return {place.row / pitch(), place.col / pitch()}; }
  std::string name(Place place) const;

  /// Notes `letter`, a view of one byte of the source, if it marks the start or a goal.
  bool mark(const Source& source, std::string_view letter, Place place);
};

using Lines = std::span<const std::string_view>;

struct Size {
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  bool operator==(const Size&) const = default;
};

/// Throws beyond the limits of size.
BitGrid make_grid(const Source& source, Size size);
/// An error at the character with which `rest` begins.
InputError unknown_character(const Source& source, std::string_view rest, const char* allowed);

/// Reads a maze of any form. `wall` is the digit that is a wall in a 0/1 grid.
Layout read_layout(const Source& source, char wall);
Layout read_rows(const Source& source, Lines lines, char wall);
Layout read_thin_walls(const Source& source, Lines lines);
Layout read_map(const Source& source, Lines lines);
Layout read_image(const Source& source);

/// Settles the start and the goals from the options, the marks and the maze's shape.
void choose_ends(Layout& layout, const Source& source, const Request& request);

struct Trip {
  Place from, to;
};
/// A row of a MovingAI scenario, or the error in it.
struct ScenarioRow {
  Trip trip;
  std::exception_ptr error;
};
std::vector<ScenarioRow> read_scenario(const Source& source, const Layout& layout);

}  // namespace fewest::maze
