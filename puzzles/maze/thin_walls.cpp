// Reads drawings whose walls are lines between the cells:  +---+   +
//                                                          | S   G |
#include "puzzles/maze/layout.hpp"

namespace fewest::maze {
namespace {

constexpr const char* allowed =
    "thin walls are drawn with + or o, - and |, a start S or A, and goals G, E or B";

bool is_post(char c) { return c == '+' || c == 'o' || c == 'O'; }

bool has_posts(std::string_view line) {
  return std::ranges::any_of(line, [](char c) { return is_post(c); });
}

/// For each column of the text, the column of the grid; -1 outside the outer posts.
std::vector<int> grid_columns(Lines lines) {
  std::vector<int> columns;
  for (const std::string_view line : lines) {
    columns.resize(std::max(columns.size(), line.size()));
    for (std::size_t at = 0; at < line.size(); ++at) columns[at] |= int{is_post(line[at])};
  }
  const auto posts = std::ranges::count(columns, 1);
  int passed = 0;
  for (int& column : columns) {
    const bool inside = passed > 0 && passed < posts;
    column = column == 1 ? 2 * passed++ : inside ? 2 * passed - 1 : -1;
  }
  return columns;
}

void read_line(const Source& source, std::string_view line, int row,
               const std::vector<int>& columns, Layout& layout) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    const int col = columns[at];
    if (c == ' ' || is_post(c) || (c == '.' && col >= 0)) continue;
    if (col < 0) throw source.error(line.substr(at), "this lies outside the maze's corner posts");
    if (c == '-' || c == '|') {
      if ((c == '-' ? row : col) % 2 != 0) {
        throw source.error(line.substr(at), "this wall is not in line with the posts");
      }
      layout.open.set({row, col}, false);
      continue;
    }
    // A letter in a gap of the outer wall marks the cell behind it.
    const Place cell{std::clamp(row, 1, layout.open.rows() - 2),
                     std::clamp(col, 1, layout.open.cols() - 2)};
    if (!layout.mark(source, line.substr(at, 1), cell)) {
      throw unknown_character(source, line.substr(at), allowed);
    }
    if (cell.row % 2 == 0 || cell.col % 2 == 0) {
      throw source.error(line.substr(at), "this letter lies between two cells");
    }
  }
}

}  // namespace

Layout read_thin_walls(const Source& source, Lines lines) {
  while (trim(lines.back()).empty()) lines = lines.first(lines.size() - 1);
  if (!has_posts(lines.back())) {
    throw source.error(lines.back(), "a drawing with thin walls must end with a line of posts");
  }
  const std::vector<int> columns = grid_columns(lines);
  const Size size{2 * std::ranges::count_if(lines, has_posts) - 1, std::ranges::max(columns) + 1};
  if (size.rows < 3 || size.cols < 3) throw source.error(lines.front(), "the maze has no cells");
  if (size.rows * size.cols > 16 * std::ssize(source.text)) {
    throw source.error(lines.front(), "most of the maze's posts are missing");
  }
  Layout layout{.form = Form::thin_walls, .open = make_grid(source, size)};
  for (int row = 0; row < size.rows; ++row) {
    for (int col = 0; col < size.cols; ++col) layout.open.set({row, col}, (row | col) % 2 == 1);
  }
  int passed = 0;
  for (const std::string_view line : lines) {
    const int row = has_posts(line) ? 2 * passed++ : 2 * passed - 1;
    read_line(source, trim_end(line), row, columns, layout);
  }
  return layout;
}

}  // namespace fewest::maze
