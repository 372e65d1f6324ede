// Where a maze starts and ends.
#include <fmt/format.h>

#include "puzzles/maze/layout.hpp"

namespace fewest::maze {
namespace {

/// Open cells of the border that touch each other.
using Opening = std::vector<Place>;

/// Clockwise from the top left corner, each cell once.
std::vector<Place> border_of(const BitGrid& grid) {
  const int bottom = grid.rows() - 1;
  const int right = grid.cols() - 1;
  std::vector<Place> border;
  for (int col = 0; col <= right; ++col) border.push_back({0, col});
  for (int row = 1; row <= bottom; ++row) border.push_back({row, right});
  if (bottom == 0 || right == 0) return border;
  for (int col = right - 1; col >= 0; --col) border.push_back({bottom, col});
  for (int row = bottom - 1; row > 0; --row) border.push_back({row, 0});
  return border;
}

/// A wide opening stands for its middle, and a gap in a thin wall for the cell behind it.
Place cell_of(const Layout& layout, const Opening& opening) {
  const Place middle = opening[(opening.size() - 1) / 2];
  const int inset = layout.pitch() - 1;
  return {std::clamp(middle.row, inset, layout.open.rows() - 1 - inset),
          std::clamp(middle.col, inset, layout.open.cols() - 1 - inset)};
}

/// In reading order, without any opening that holds one of the `known` ends.
std::vector<Place> openings_of(const Layout& layout, const std::vector<Place>& known) {
  const BitGrid& open = layout.open;
  std::vector<Place> border = border_of(open);
  const auto is_open = [&](Place place) { return open[place]; };
  const auto wall = std::ranges::find_if_not(border, is_open);
  if (wall == border.end()) return {};
  if (open.rows() > 1 && open.cols() > 1) std::rotate(border.begin(), wall, border.end());

  BitGrid taken(open.rows(), open.cols());
  for (const Place place : known) taken.set(place);
  std::vector<Place> cells;
  for (auto first = border.begin();
       (first = std::find_if(first, border.end(), is_open)) != border.end();) {
    const Opening opening(first, std::find_if_not(first, border.end(), is_open));
    first += std::ssize(opening);
    if (!taken[cell_of(layout, opening)] &&
        std::ranges::none_of(opening, [&](Place place) { return taken[place]; })) {
      cells.push_back(cell_of(layout, opening));
    }
  }
  std::ranges::sort(cells, {}, [&](Place place) { return open.cell(place); });
  return cells;
}

Place place_option(const Layout& layout, const Request& request, const char* name) {
  const std::string text = request.text(name);
  const auto words = split(text, ", ()");
  const auto row = words.size() == 2 ? to_integer(words[0]) : std::nullopt;
  const auto col = words.size() == 2 ? to_integer(words[1]) : std::nullopt;
  if (!row || !col || *row < 0 || *row >= layout.rows() || *col < 0 || *col >= layout.cols()) {
    throw request.refuse(
        name, fmt::format("ROW,COL, from 0,0 to {},{}", layout.rows() - 1, layout.cols() - 1));
  }
  return layout.inward({static_cast<int>(*row), static_cast<int>(*col)});
}

/// A grid that was meant the other way round would be walked along its walls.
void require_plain_meaning(const Layout& layout, const Source& source, const Request& request) {
  const auto refuse = [&](const char* sign) {
    throw InputError(source.name, 1,
                     fmt::format("this grid {}, as if 1 were the wall: give --wall 1 if it is, or "
                                 "--wall 0 if 1 is open",
                                 sign));
  };
  if (!layout.open[layout.start.value_or(Place{})]) refuse("starts on a 0");
  if (std::min(layout.rows(), layout.cols()) < 5 || layout.has_size_line || request.given("from")) {
    return;
  }
  const auto is_zero = [&](Place place) { return !layout.open[place]; };
  if (std::ranges::count_if(border_of(layout.open), is_zero) == 2) {
    refuse("has just two 0s in its border");
  }
}

/// The places for those of the two ends that are not known yet, if the maze's shape gives them.
std::vector<Place> default_ends(const Layout& layout, const Request& request) {
  if (layout.form == Form::map) return {};
  std::vector<Place> known = layout.goals;
  if (layout.start) known = {*layout.start};
  if (layout.form != Form::digits) return openings_of(layout, known);

  const Place last{layout.rows() - 1, layout.cols() - 1};
  if (request.text("wall") == "1" && !layout.open[Place{}] && !layout.open[last]) {
    auto openings = openings_of(layout, known);
    if (openings.size() >= (known.empty() ? 2 : 1)) return openings;
  }
  if (known.empty()) return {Place{}, last};
  return {layout.start ? last : Place{}};
}

}  // namespace

void choose_ends(Layout& layout, const Source& source, const Request& request) {
  if (request.given("from")) layout.start = place_option(layout, request, "from");
  if (request.given("to")) layout.goals = {place_option(layout, request, "to")};
  if (layout.form == Form::digits && !request.given("wall")) {
    require_plain_meaning(layout, source, request);
  }
  const std::size_t missing = std::size_t{!layout.start} + std::size_t{layout.goals.empty()};
  if (missing == 0) return;

  const std::vector<Place> ends = default_ends(layout, request);
  if (ends.size() == missing) {
    if (!layout.start) layout.start = ends.front();
    if (layout.goals.empty()) layout.goals = {ends.back()};
    return;
  }
  if (layout.start && !request.needs_goal) return;
  const bool both = missing == 2 && request.needs_goal;
  const char* end = both ? "start or goal" : layout.start ? "goal" : "start";
  const char* options = both           ? "--from ROW,COL and --to ROW,COL"
                        : layout.start ? "--to ROW,COL"
                                       : "--from ROW,COL";
  throw InputError(
      source.name, 1,
      layout.form == Form::map
          ? fmt::format("a map marks no {}: give {}, or --scenario", end, options)
          : fmt::format("no {} is marked, and the border has {} free opening{}, not {}: give {}",
                        end, ends.size(), ends.size() == 1 ? "" : "s", missing, options));
}

}  // namespace fewest::maze
