// Tells the forms of a maze apart.
#include "puzzles/maze/layout.hpp"

#include <fmt/format.h>

namespace fewest::maze {
namespace {

std::optional<Size> as_size(std::string_view line) {
  constexpr std::size_t longest = 40;
  if (trim(line).size() > longest) return std::nullopt;
  const auto words = split(line, " \t,;");
  if (words.size() != 2) return std::nullopt;
  const auto rows = to_integer(words[0]);
  const auto cols = to_integer(words[1]);
  if (!rows || !cols) return std::nullopt;
  return Size{*rows, *cols};
}

Lines from_first_text(Lines lines) {
  while (!lines.empty() && trim(lines.front()).empty()) lines = lines.subspan(1);
  return lines;
}

Layout read_text(const Source& source, Lines lines, char wall) {
  const Lines text = from_first_text(lines);
  if (text.empty()) throw InputError(source.name, 1, "there is no maze here");
  const char first = trim(text.front()).front();
  return first == '+' || first == 'o' || first == 'O' ? read_thin_walls(source, text)
                                                      : read_rows(source, lines, wall);
}

/// A first line such as `1 1` is a size only if the rest matches it; otherwise it is a row.
std::optional<Layout> read_after_size_line(const Source& source, Lines lines, char wall) {
  const auto size = as_size(lines.front());
  if (!size) return std::nullopt;
  const Lines rest = lines.subspan(1);
  const bool could_be_row = size->rows <= 1 && size->cols <= 1;
  if (could_be_row && from_first_text(rest).empty()) return std::nullopt;
  Layout layout = read_text(source, rest, wall);
  layout.has_size_line = true;
  if (*size == Size{layout.rows(), layout.cols()}) return layout;
  if (could_be_row) return std::nullopt;
  throw source.error(
      lines.front(),
      fmt::format("this line gives {} rows and {} columns, but the maze has {} and {}", size->rows,
                  size->cols, layout.rows(), layout.cols()));
}

}  // namespace

std::string Layout::name(Place place) const {
  return fmt::format("{},{}", outward(place).row, outward(place).col);
}

bool Layout::mark(const Source& source, std::string_view letter, Place place) {
  if (letter.find_first_of("GEBgeb") == 0) {
    goals.push_back(place);
    return true;
  }
  if (letter.find_first_of("SAsa") != 0) return false;
  if (start) throw source.error(letter, "a second start; the first is at " + name(*start));
  start = place;
  return true;
}

BitGrid make_grid(const Source& source, Size size) {
  if (std::max(size.rows, size.cols) > max_side || size.rows * size.cols > max_cells) {
    throw InputError(source.name, 1,
                     fmt::format("the maze is {}x{}; the limits are {} cells, and {} a side",
                                 size.rows, size.cols, max_cells, max_side));
  }
  return {static_cast<int>(size.rows), static_cast<int>(size.cols)};
}

InputError unknown_character(const Source& source, std::string_view rest, const char* allowed) {
  std::size_t bytes = 1;
  while (bytes < rest.size() && (rest[bytes] & 0xc0) == 0x80) ++bytes;
  return source.error(
      rest, fmt::format("unknown character {}; {}", quote(rest.substr(0, bytes)), allowed));
}

Layout read_layout(const Source& source, char wall) {
  if (source.text.starts_with("\x89PNG")) return read_image(source);
  const std::vector<std::string_view> lines = source.lines();
  const Lines text = from_first_text(lines);
  if (!text.empty()) {
    if (lower(trim(text.front()).substr(0, 4)) == "type") return read_map(source, text);
    if (auto layout = read_after_size_line(source, text, wall)) return std::move(*layout);
  }
  return read_text(source, lines, wall);
}

}  // namespace fewest::maze
