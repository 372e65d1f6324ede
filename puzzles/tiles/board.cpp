#include "puzzles/tiles/board.hpp"

#include <fewest/cpu.hpp>

#include <fmt/format.h>

#include <cmath>

namespace fewest::tiles {
namespace {

using Size = BoardSize;

bool holds_every_tile(FieldSpan words) { return is_permutation(words, 0, true); }

/// The size of a board that is written on one line of `count` numbers, if there is one.
std::optional<Size> size_of_line(std::size_t count, std::optional<Size> given) {
  const auto side = static_cast<int>(std::sqrt(static_cast<double>(count)));
  const Size size = given.value_or(Size{side, side});
  const auto cells = static_cast<std::size_t>(size.rows) * static_cast<std::size_t>(size.cols);
  const bool fits = count == cells || count == cells + 1;
  return fits && (given || side > 1) ? std::optional(size) : std::nullopt;
}

/// The line less its leading index, if it has one.
FieldSpan tiles_of_line(FieldSpan line, Size size) {
  return {line.end() - std::ptrdiff_t{size.rows} * size.cols, line.end()};
}

/// Small boards are also typed with no gaps: 867/254/301.
void separate_digits(Paragraph& rows) {
  const auto is_run = [](const Fields& row) {
    return row.size() == 1 && row[0].size() > 1 && row[0].size() <= 10;
  };
  if (!std::ranges::all_of(rows, is_run)) return;
  for (Fields& row : rows) {
    const std::string_view digits = std::exchange(row, {})[0];
    for (std::size_t i = 0; i < digits.size(); ++i) row.push_back(digits.substr(i, 1));
  }
}

/// Judges open a grid with `N` or `ROWS COLS`.
void drop_size_line(Paragraph& rows) {
  if (rows.size() < 3 || rows[0].size() > 2 || holds_every_tile(flatten(rows))) return;
  const auto width = rows[1].size() == 1 ? std::ssize(rows[1][0]) : std::ssize(rows[1]);
  if (to_integer(rows[0].front()) == width && to_integer(rows[0].back()) == std::ssize(rows) - 1)
    std::ranges::reverse(rows[0]);
  if (to_integer(rows[0].front()) == std::ssize(rows) - 1 && to_integer(rows[0].back()) == width) {
    rows.erase(rows.begin());
  }
}

/// A grid with a slip in it must not be taken for a list of tiny boards, nor the other way round.
bool has_a_board_a_line(const Paragraph& rows, std::optional<Size> given) {
  const auto sound = std::ranges::count_if(rows, [&](const Fields& line) {
    const auto size = size_of_line(line.size(), given);
    return size && holds_every_tile(tiles_of_line(line, *size));
  });
  return 2 * sound > std::ssize(rows) || (sound > 0 && (given || rows[0].size() >= 9));
}

/// How many rows each board has, where grids follow each other with no line between.
std::size_t stacked_height(const Paragraph& rows, std::optional<Size> given) {
  const std::size_t height = given ? static_cast<std::size_t>(given->rows) : rows[0].size();
  const auto first_board = [&] {
    return flatten({rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(height)});
  };
  return height > 1 && rows.size() % height == 0 && holds_every_tile(first_board()) ? height
                                                                                    : rows.size();
}

/// The rows of each board.
std::vector<Paragraph> boards_in(std::vector<Paragraph> paragraphs, std::optional<Size> given) {
  Paragraph whole;
  for (Paragraph& rows : paragraphs) {
    drop_size_line(rows);
    separate_digits(rows);
    if (whole.size() <= max_cells) whole.insert(whole.end(), rows.begin(), rows.end());
  }
  if (whole.empty()) return {};
  if (whole.size() <= max_cells && holds_every_tile(flatten(whole))) return {whole};
  std::vector<Paragraph> boards;
  for (Paragraph& rows : paragraphs) {
    const std::size_t height = has_a_board_a_line(rows, given) ? 1 : stacked_height(rows, given);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (row % height == 0) boards.emplace_back();
      boards.back().push_back(std::move(rows[row]));
    }
  }
  return boards;
}

/// Takes the tail off a long list that goes on with a board of plain numbers on each line.
Fields take_tail(Source& source, std::optional<Size> given) {
  constexpr std::size_t head_lines = 512, deciding_lines = 256;
  std::string_view rest = trim_end(source.text);
  for (std::size_t line = 0; line < head_lines; ++line) take_line(rest);
  // With no branch, many bytes are tested at once.
  const bool is_plain = with_best_cpu([rest] {
    unsigned char others = 0;
    for (const char c : rest) {
      const auto beyond_digits =
          static_cast<unsigned char>(static_cast<unsigned char>(c - '0') > 9);
      others |= c == ' ' ? 0 : c == '\n' ? 0 : c == '\r' ? 0 : beyond_digits;
    }
    return others == 0;
  });
  if (rest.empty() || !is_plain) return {};
  Source head = source;
  head.text = {source.text.data(), rest.data()};
  Fields tail;
  tail.reserve(rest.size() / (head.text.size() / head_lines) + head_lines);
  while (!rest.empty()) {
    if (trim(tail.emplace_back(take_line(rest))).empty()) return {};
  }
  const std::vector<Paragraph> paragraphs = read_paragraphs(head, true);
  if (head.text.ends_with("\n\n") || paragraphs.empty() ||
      paragraphs.back().size() < deciding_lines || !has_a_board_a_line(paragraphs.back(), given))
    return {};
  source = head;
  return tail;
}

/// A file may open with the number of its boards, some `more` of which follow the source.
std::vector<Paragraph> boards_in(const Source& source, std::optional<Size> given,
                                 std::ptrdiff_t more = 0) {
  std::vector<Paragraph> paragraphs = read_paragraphs(source, true);
  if (!paragraphs.empty() && paragraphs[0][0].size() == 1 && paragraphs[0][0][0].size() <= 7) {
    std::vector<Paragraph> rest = paragraphs;
    rest[0].erase(rest[0].begin());
    if (rest[0].empty()) rest.erase(rest.begin());
    std::vector<Paragraph> boards = boards_in(std::move(rest), given);
    if (to_integer(paragraphs[0][0][0]) == std::ssize(boards) + more && !boards.empty() &&
        boards[0][0].size() > 1)
      return boards;
  }
  return boards_in(std::move(paragraphs), given);
}

Size size_of_grid(const Source& source, const Paragraph& rows) {
  for (const Fields& row : rows) {
    if (row.size() == rows[0].size()) continue;
    throw source.error(
        row[0],
        fmt::format("this row has {} cells, but the first has {}; write the blank as 0 or _",
                    row.size(), rows[0].size()));
  }
  return {static_cast<int>(rows.size()), static_cast<int>(rows[0].size())};
}

Board parse_board(const Source& source, const Paragraph& rows, std::optional<Size> given) {
  const Fields joined = rows.size() > 1 ? flatten(rows) : Fields{};
  const Fields& words = rows.size() > 1 ? joined : rows[0];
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
          read_permutation(source, tiles_of_line(words, *size), 0, "tile", true)};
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

/// Each move swaps two cells and moves the blank a step, so those two parities change together.
bool Board::has_parity_of(const Board& other) const {
  int parity = steps_between(cell_of(0), other.cell_of(0));
  std::vector<int> swapped = tiles;
  for (std::size_t cell = 0; cell < swapped.size(); ++cell) {
    if (swapped[cell] == other.tiles[cell]) continue;
    std::swap(swapped[cell], *std::ranges::find(swapped, other.tiles[cell]));
    ++parity;
  }
  return parity % 2 == 0;
}

Board read_board(const std::string& place, std::string text, Size size) {
  std::ranges::replace(text, '/', '\n');
  const Source source = Source::of(place, text);
  const std::vector<Paragraph> boards = boards_in(source, size);
  if (boards.size() == 1) return parse_board(source, boards[0], size);
  throw Error(fmt::format("{} must be one board{}, not {}", place,
                          place == "--goal" ? ", blank-first, blank-last or last" : "",
                          quote(text)));
}

BoardFile::BoardFile(const Request& request)
    : size_(size_option(request, max_cells)),
      goal_(lower(request.text("goal"))),
      has_named_goal_(request.given("goal")),
      source_(size_ ? request.input_if_any() : request.input()) {
  if (!source_) {
    last_ = goal_of({size_->rows, size_->cols, {}}).board;
    return;
  }
  Source head = *source_;
  if (goal_ != "last") lines_ = take_tail(head, size_);
  boards_ = boards_in(head, size_, std::ssize(lines_));
  if (goal_ != "last") return;
  if (boards_.size() < 2)
    throw InputError(source_->name, 1, "--goal last needs a board, and its goal after it");
  last_ = parse_board(*source_, boards_.back(), size_);
  size_ = {last_->rows, last_->cols};
  boards_.pop_back();
}

Board BoardFile::operator[](std::size_t number) const {
  if (!source_) return *last_;
  if (number < boards_.size()) return parse_board(*source_, boards_[number], size_);
  thread_local Paragraph board(1);
  const std::string_view line = lines_[number - boards_.size()];
  board[0].clear();
  for (const auto* at = line.begin();; ++at) {
    const auto* const first = at;
    while (at < line.end() && is_digit(*at)) ++at;
    if (at > first) board[0].emplace_back(first, at);
    if (at == line.end()) break;
  }
  return parse_board(*source_, board, size_);
}

Goal BoardFile::goal_of(const Board& start) const {
  const bool is_in_order = goal_ == "blank-first" || goal_ == "blank-last";
  return {last_         ? *last_
          : is_in_order ? Board::solved(start.rows, start.cols, goal_ == "blank-first")
                        : read_board("--goal", goal_, {start.rows, start.cols}),
          has_named_goal_};
}

}  // namespace fewest::tiles
