#include "puzzles/tiles/board.hpp"

#include "puzzles/input/numbers.hpp"

#include <fmt/format.h>

#include <cmath>

namespace fewest::tiles {
namespace {

struct Size {
  int rows, cols;
};

std::optional<std::int64_t> tile_number(std::string_view word) {
  return word.size() == 1 && word.find_first_of("_.xX") == 0 ? 0 : to_integer(word);
}

bool holds_every_tile(const Row& words) { return is_permutation(words, 0, tile_number); }

std::optional<Size> read_size(const Request& request) {
  if (!request.given("size")) return std::nullopt;
  const std::string text = lower(request.text("size"));
  const std::size_t cross = text.find('x');
  const std::int64_t rows = to_integer(trim(text.substr(0, cross))).value_or(0);
  const std::int64_t cols = to_integer(trim(text.substr(cross + 1))).value_or(0);
  if (rows < 1 || cols < 1 || rows > max_cells / cols) {
    throw request.refuse("size",
                         fmt::format("ROWSxCOLS, such as 3x4, with at most {} cells", max_cells));
  }
  return Size{static_cast<int>(rows), static_cast<int>(cols)};
}

/// The size of a board that is written on one line of `count` numbers, if there is one.
std::optional<Size> size_of_line(std::size_t count, std::optional<Size> given) {
  const auto side = static_cast<int>(std::sqrt(static_cast<double>(count)));
  const Size size = given.value_or(Size{side, side});
  const auto cells = static_cast<std::size_t>(size.rows) * static_cast<std::size_t>(size.cols);
  const bool fits = count == cells || count == cells + 1;
  return fits && (given || side > 1) ? std::optional(size) : std::nullopt;
}

/// The line less its leading index, if it has one.
Row tiles_of_line(const Row& line, Size size) {
  return {line.end() - std::ptrdiff_t{size.rows} * size.cols, line.end()};
}

/// Small boards are also typed with no gaps: 867/254/301.
void separate_digits(Paragraph& rows) {
  const auto is_run = [](const Row& row) {
    return row.size() == 1 && row[0].size() > 1 && row[0].size() <= 10;
  };
  if (!std::ranges::all_of(rows, is_run)) return;
  for (Row& row : rows) {
    const std::string_view digits = std::exchange(row, {})[0];
    for (std::size_t i = 0; i < digits.size(); ++i) row.push_back(digits.substr(i, 1));
  }
}

/// Judges open a grid with `N` or `ROWS COLS`.
void drop_size_line(Paragraph& rows) {
  if (rows.size() < 3 || rows[0].size() > 2 || holds_every_tile(flatten(rows))) return;
  if (to_integer(rows[0].front()) == std::ssize(rows) - 1 &&
      to_integer(rows[0].back()) == std::ssize(rows[1])) {
    rows.erase(rows.begin());
  }
}

/// A grid with a slip in it must not be taken for a list of tiny boards, nor the other way round.
bool has_a_board_a_line(const Paragraph& rows, std::optional<Size> given) {
  const auto sound = std::ranges::count_if(rows, [&](const Row& line) {
    const auto size = size_of_line(line.size(), given);
    return size && holds_every_tile(tiles_of_line(line, *size));
  });
  return 2 * sound > std::ssize(rows) || (sound > 0 && (given || rows[0].size() >= 9));
}

/// The rows of each board in the file.
std::vector<Paragraph> boards_in(const Source& source, std::optional<Size> given) {
  std::vector<Paragraph> paragraphs = read_paragraphs(source);
  Paragraph whole;
  for (Paragraph& rows : paragraphs) {
    separate_digits(rows);
    drop_size_line(rows);
    whole.insert(whole.end(), rows.begin(), rows.end());
  }
  if (whole.empty()) return {};
  if (holds_every_tile(flatten(whole))) return {whole};
  std::vector<Paragraph> boards;
  for (const Paragraph& rows : paragraphs) {
    if (!has_a_board_a_line(rows, given)) {
      boards.push_back(rows);
      continue;
    }
    for (const Row& line : rows) boards.push_back({line});
  }
  return boards;
}

Size size_of_grid(const Source& source, const Paragraph& rows) {
  for (const Row& row : rows) {
    if (row.size() == rows[0].size()) continue;
    throw source.error(
        row[0],
        fmt::format("this row has {} cells, but the first has {}; write the blank as 0 or _",
                    row.size(), rows[0].size()));
  }
  return {static_cast<int>(rows.size()), static_cast<int>(rows[0].size())};
}

Board parse_board(const Source& source, const Paragraph& rows, std::optional<Size> given) {
  Row words = flatten(rows);
  const std::string_view place = words[0];
  if (words.size() > max_cells + 1) {
    throw source.error(place, fmt::format("a board has at most {} cells", max_cells));
  }
  const auto size =
      rows.size() > 1 ? size_of_grid(source, rows) : size_of_line(words.size(), given);
  if (given && (!size || size->rows != given->rows || size->cols != given->cols)) {
    throw source.error(place, fmt::format("this board is not {}x{}", given->rows, given->cols));
  }
  if (!size) {
    throw source.error(
        place, fmt::format("{} numbers make no square board; write its rows apart, or give --size",
                           words.size()));
  }
  return {size->rows, size->cols,
          read_permutation(source, tiles_of_line(words, *size), 0, "tile", tile_number)};
}

Board read_goal(std::string text, const Board& start) {
  const std::string name = lower(text);
  if (name == "blank-first" || name == "blank-last") {
    return Board::solved(start.rows, start.cols, name == "blank-first");
  }
  std::ranges::replace(text, '/', '\n');
  const Source source = Source::of("--goal", std::move(text));
  const Size size{start.rows, start.cols};
  const std::vector<Paragraph> boards = boards_in(source, size);
  if (boards.size() != 1)
    throw Error("--goal must be one board, blank-first or blank-last, not " + quote(name));
  return parse_board(source, boards[0], size);
}

}  // namespace

Board Board::solved(int rows, int cols, bool blank_first) {
  Board board{rows, cols, {}};
  for (int cell = 0; cell < rows * cols; ++cell) {
    board.tiles.push_back(blank_first ? cell : (cell + 1) % (rows * cols));
  }
  return board;
}

int Board::cell_of(int tile) const {
  return static_cast<int>(std::ranges::find(tiles, tile) - tiles.begin());
}

int Board::steps_between(int cell, int other) const {
  return std::abs(cell / cols - other / cols) + std::abs(cell % cols - other % cols);
}

std::vector<std::function<Challenge()>> read_challenges(const Request& request) {
  const std::optional<Size> size = read_size(request);
  const std::string goal = request.text("goal");
  const bool named = request.given("goal");
  if (size && !request.has_input) {
    const Board solved = read_goal(goal, {size->rows, size->cols, {}});
    return {[=] { return Challenge{solved, solved, named}; }};
  }
  const Source source = request.input();
  std::vector<std::function<Challenge()>> challenges;
  for (Paragraph& board : boards_in(source, size)) {
    challenges.emplace_back([=, rows = std::move(board)] {
      const Board start = parse_board(source, rows, size);
      return Challenge{start, read_goal(goal, start), named};
    });
  }
  return challenges;
}

}  // namespace fewest::tiles
