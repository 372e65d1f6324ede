// Reads mazes with one character a cell: 0/1 grids and drawings, with or without separators.
#include <fmt/format.h>

#include "puzzles/maze/layout.hpp"

namespace fewest::maze {
namespace {

using Rows = std::vector<std::string_view>;
constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view separators = " \t\r\n,;\"'";

bool is_separator(char c) {
  static constexpr auto table = [] {
    std::array<bool, 256> all{};
    for (const char separator : separators) all[static_cast<unsigned char>(separator)] = true;
    return all;
  }();
  return table[static_cast<unsigned char>(c)];
}

bool holds_only_separators(std::string_view text) {
  return std::ranges::all_of(text, is_separator);
}

std::string_view whole(Lines lines) {
  return {lines.front().data(), lines.back().data() + lines.back().size()};
}

/// The innermost lists of `[[1, 0], [1, 1]]`, which may also be written with `{}` or `()`.
Rows innermost_lists(const Source& source, std::string_view text) {
  const char open = trim(text).front();
  const char close = open == '(' ? ')' : open == '[' ? ']' : '}';
  Rows rows;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == open) {
      if (++depth > 2) throw source.error(text.substr(at), "a maze is a list of rows, no deeper");
      const std::string_view row = text.substr(at + 1, text.find(close, at) - at - 1);
      if (row.find(open) != none) continue;
      rows.push_back(row);
      at += row.size();
    } else if (text[at] == close && depth > 0) {
      --depth;
    } else if (!is_separator(text[at])) {
      throw unknown_character(source, text.substr(at), "it stands outside the rows of the list");
    }
  }
  if (depth > 0)
    throw source.error(trim_end(text).substr(trim_end(text).size()), "the list is not closed");
  return rows;
}

/// The strings of `["S.#", "..G"]`; none if the list holds anything else.
Rows quoted_rows(std::string_view list) {
  Rows rows;
  for (std::size_t at = 0; at < list.size(); ++at) {
    if (!is_separator(list[at])) return {};
    if (list[at] != '"' && list[at] != '\'') continue;
    rows.push_back(list.substr(at + 1, list.find(list[at], at + 1) - at - 1));
    if (rows.back().size() < 2) return {};
    at += rows.back().size() + 1;
  }
  return rows;
}

class RowReader {
 public:
  RowReader(const Source& source, Lines lines, char wall) : source_(source), text_(whole(lines)) {
    const std::size_t clue = text_.find_first_of("01#.");
    if (clue != none && (text_[clue] == '0' || text_[clue] == '1')) {
      layout_.form = Form::digits;
      wall_ = wall;
      floor_ = other_floor_ = wall == '0' ? '1' : '0';
    }
    if (trim(text_).substr(0, 1).find_first_of("[{(") == 0) {
      rows_ = innermost_lists(source, text_);
      if (Rows strings = rows_.size() == 1 ? quoted_rows(rows_[0]) : Rows{}; !strings.empty()) {
        rows_ = std::move(strings);
      }
    } else {
      rows_.assign(lines.begin(), lines.end());
    }
  }

  Layout read() && {
    if (layout_.form == Form::digits || has_separators()) {
      read_separated();
    } else {
      read_drawing();
    }
    return std::move(layout_);
  }

 private:
  bool has_dots() const { return text_.find('.') != none; }

  /// Spaces separate the cells of a drawing only if its floor is dots and no two cells touch.
  bool has_separators() const {
    const auto first = std::ranges::find_if_not(rows_, holds_only_separators);
    if (first == rows_.end() || trim(*first).find_first_of("\t,;\"'") != none) return true;
    const auto touch = [](char a, char b) { return a != ' ' && b != ' '; };
    const auto is_spaced = [&](std::string_view row) {
      row = trim(row);
      return std::ranges::adjacent_find(row, touch) == row.end() && row.find("  ") == none;
    };
    return std::ranges::all_of(rows_, is_spaced) && has_dots();
  }

  /// Blank lines are skipped, unless they cut the rows into what could be mazes of their own.
  void drop_blank_rows() {
    std::vector<std::size_t> heights{0};
    std::string_view gap;
    for (const std::string_view row : rows_) {
      if (!holds_only_separators(row)) {
        ++heights.back();
      } else if (heights.back() > 0) {
        if (heights.size() == 1) gap = row;
        heights.push_back(0);
      }
    }
    std::erase(heights, 0);
    if (layout_.form == Form::digits && heights.size() > 1 && heights[0] > 2 &&
        std::ranges::adjacent_find(heights, std::not_equal_to{}) == heights.end()) {
      throw source_.error(gap,
                          "a blank line cuts the grid into equal parts, but a file holds one "
                          "maze: remove the line, or split the file");
    }
    std::erase_if(rows_, holds_only_separators);
  }

  void read_separated() {
    drop_blank_rows();
    if (rows_.empty()) throw source_.error(text_, "the maze has no cells");
    std::string cells;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const std::string_view text = trim(rows_[row]);
      const bool is_packed = layout_.form == Form::digits && is_plain(text);
      const std::string_view packed = is_packed ? text : without_separators(text, cells);
      if (row == 0) layout_.open = make_grid(source_, {std::ssize(rows_), std::ssize(packed)});
      if (!is_packed && !is_plain(packed)) read_marks(static_cast<int>(row), text, true);
      if (std::ssize(packed) != layout_.cols()) throw ragged(text, packed.size());
      fill(static_cast<int>(row), packed);
    }
  }

  std::string_view without_separators(std::string_view text, std::string& cells) const {
    cells.resize(text.size());
    char* const out = cells.data();
    std::size_t count = 0;
    std::size_t words = 0;
    unsigned in_word = 0;
    for (const char c : text) {
      const unsigned is_cell = is_separator(c) ? 0 : 1;
      out[count] = c;
      count += is_cell;
      words += is_cell & ~std::exchange(in_word, is_cell);
    }
    if (words <= 1 || words == count) return {out, count};
    cells.clear();
    for (const std::string_view word : split(text, separators)) cells += as_cell(word);
    return cells;
  }

  /// Numerical programs write 0 and 1 as `0.0` or `1.000e+00`.
  char as_cell(std::string_view word) const {
    const bool is_whole = (word.starts_with("0.") || word.starts_with("1.")) &&
                          word.find_first_not_of("0eE+", 2) == none;
    if (word.size() == 1 || (is_whole && layout_.form == Form::digits)) return word[0];
    throw source_.error(word, quote(word) + " is not a cell: a cell is one character");
  }

  void read_drawing() {
    // Blanks round a drawing are a margin, unless they may be its floor.
    const auto is_framed = [](std::string_view row) {
      return trim(row).starts_with('#') && trim(row).ends_with('#');
    };
    std::erase(rows_, std::string_view());
    const bool has_margin =
        (is_framed(*std::ranges::find_if_not(rows_, holds_only_separators)) &&
         is_framed(*std::find_if_not(rows_.rbegin(), rows_.rend(), holds_only_separators))) ||
        has_dots();
    if (has_margin) drop_blank_rows();
    std::size_t left = has_margin ? none : 0;
    std::size_t right = 0;
    for (const std::string_view row : rows_) {
      left = std::min(left, row.find_first_not_of(blanks));
      right = std::max(right, (has_margin ? trim_end(row) : row).size());
    }
    layout_.open = make_grid(source_, {std::ssize(rows_), static_cast<std::int64_t>(right - left)});

    std::optional<std::string_view> short_row;
    for (int row = 0; row < layout_.rows(); ++row) {
      const std::string_view text = rows_[static_cast<std::size_t>(row)].substr(left, right - left);
      if (!is_plain(text)) read_marks(row, text, false);
      fill(row, text);
      // Editors strip the spaces from the end of a line.
      for (auto col = static_cast<int>(text.size()); col < layout_.cols(); ++col) {
        layout_.open.set({row, col});
        if (!short_row) short_row = text;
      }
      require_few_missing(text);
    }
    if (short_row && has_dots()) throw ragged(*short_row, short_row->size());
  }

  /// One long line above many short ones would otherwise take time beyond the size of the file.
  void require_few_missing(std::string_view row) {
    missing_ += static_cast<std::size_t>(layout_.cols()) - row.size();
    if (missing_ > 16 * text_.size()) throw ragged(row, row.size());
  }

  InputError ragged(std::string_view row, std::size_t cells) const {
    return source_.error(row, fmt::format("this row has {} cell{}, but the maze is {} wide", cells,
                                          cells == 1 ? "" : "s", layout_.cols()));
  }

  /// Whether there is nothing but wall and floor. It has no early exit, so that it is vectorised.
  bool is_plain(std::string_view text) const {
    return with_widest_vectors([text, wall = wall_, floor = floor_, other = other_floor_] {
      std::uint8_t unknown = 0;
      for (const char c : text) {
        unknown |= static_cast<std::uint8_t>(int{c != wall} & int{c != floor} & int{c != other});
      }
      return unknown == 0;
    });
  }

  void fill(int row, std::string_view cells) {
    layout_.open.set_row(row, std::span(cells), [wall = wall_](char c) { return c != wall; });
  }

  void read_marks(int row, std::string_view text, bool separated) {
    int col = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char c = text[at];
      if (separated && is_separator(c)) continue;
      if (c != wall_ && c != floor_ && c != other_floor_ &&
          !layout_.mark(source_, text.substr(at, 1), {row, col})) {
        throw unknown_character(
            source_, text.substr(at),
            layout_.form == Form::digits
                ? "a grid holds 0, 1, a start S or A, and goals G, E or B"
                : "a drawing holds walls #, dots or spaces, a start S or A, and goals G, E or B");
      }
      ++col;
    }
  }

  const Source& source_;
  std::string_view text_;
  Rows rows_;
  Layout layout_;
  char wall_ = '#', floor_ = '.', other_floor_ = ' ';
  std::size_t missing_ = 0;
};

}  // namespace

Layout read_rows(const Source& source, Lines lines, char wall) {
  return RowReader(source, lines, wall).read();
}

}  // namespace fewest::maze
