#include "puzzles/input/letter_board.hpp"

#include <fmt/format.h>

namespace fewest {
namespace {

struct Line {
  enum Kind : std::uint8_t { blank, comment, text, row, board };
  Kind kind = blank;
  std::string cells{};
  std::string title{};
  std::size_t full_rows = 0;  ///< How many rows of the right width follow on from here.
};

/// The lines `first` to `last`, which should make one board.
struct Span {
  std::size_t first, last;
  std::string title;
};

class BoardFile {
 public:
  BoardFile(const Source& source, std::size_t rows, std::size_t cols)
      : name_(source.name), rows_(rows), cols_(cols) {
    for (const std::string_view text : source.lines()) lines_.push_back(classify(trim(text)));
    lines_.emplace_back();
    for (std::size_t i = lines_.size() - 1; i-- > 0;) {
      if (lines_[i].kind == Line::row && lines_[i].cells.size() == cols_) {
        lines_[i].full_rows = lines_[i + 1].full_rows + 1;
      }
    }
  }

  std::vector<Span> find_boards() const {
    std::vector<Span> spans;
    std::string title;
    std::optional<std::size_t> loose_text;
    const auto add = [&](std::size_t first, std::size_t last) {
      spans.push_back({first, last, std::exchange(title, {})});
      loose_text.reset();
    };
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const Line& line = lines_[i];
      if (!line.title.empty() && (line.kind != Line::row || is_short_title(i))) title = line.title;
      if (line.kind == Line::board) {
        add(i, i);
      } else if (line.kind == Line::row && !is_short_title(i)) {
        const std::size_t first = std::exchange(i, last_row(i));
        add(first, i);
      } else if (line.kind == Line::row || line.kind == Line::text) {
        loose_text = i;
        // In a list of untitled lines, this is a damaged board, and keeps its number.
        if (i > 0 && lines_[i - 1].kind == Line::board && spans.back().title.empty()) {
          title.clear();
          add(i, i);
        }
      }
    }
    title.clear();
    if (loose_text) add(*loose_text, *loose_text);
    if (spans.empty()) throw InputError(name_, 1, "there is no board; " + expected());
    // A lone title heads the whole file.
    const auto titled = [](const Span& span) { return !span.title.empty(); };
    if (spans.size() > 1 && std::none_of(spans.begin() + 1, spans.end(), titled)) {
      spans[0].title.clear();
    }
    return spans;
  }

  LetterBoard board(std::size_t first, std::size_t last) const {
    const auto refuse = [&](std::size_t line, const std::string& cause) {
      return InputError(name_, line + 1, cause + "; " + expected());
    };
    LetterBoard board{static_cast<int>(cols_), {}, name_, {}};
    for (std::size_t i = first; i <= last; ++i) {
      const Line& line = lines_[i];
      if (line.kind == Line::text) throw refuse(i, quote(line.title) + " is not a board");
      if (line.kind != Line::row && line.kind != Line::board) continue;
      if (std::ranges::any_of(line.cells, [](char c) { return (c & 0x80) != 0; })) {
        throw refuse(i, quote(line.cells) + " has a character that is not ASCII");
      }
      const std::size_t rows = line.kind == Line::row ? 1 : rows_;
      if (line.cells.size() != rows * cols_) {
        throw refuse(i, fmt::format("{} has {} cells", quote(line.cells), line.cells.size()));
      }
      board.cells += line.cells;
      board.line_of_row.insert(board.line_of_row.end(), rows, i + 1);
    }
    if (const std::size_t rows = board.line_of_row.size(); rows != rows_) {
      throw refuse(first, fmt::format("this board has {} row{}{}", rows, rows == 1 ? "" : "s",
                                      rows == rows_ + 1 ? " (put # before a title)" : ""));
    }
    return board;
  }

 private:
  std::string expected() const {
    return fmt::format("a board is {} rows of {} cells, or one line of {}", rows_, cols_,
                       rows_ * cols_);
  }

  Line classify(std::string_view text) const {
    if (text.find_first_not_of(" \t,;+-=[]") == std::string_view::npos) return {};
    if (text.front() == '#' || text.front() == ';') {
      text.remove_prefix(std::min(text.find_first_not_of("#; \t"), text.size()));
      return {Line::comment, {}, std::string(text)};
    }
    const auto words = split(text.substr(0, text.find(" #")), " \t,;|/\"'[]");
    if (words.empty()) return {};
    const auto is_most_of_a_board = [&](std::size_t size) { return 4 * size >= 3 * rows_ * cols_; };
    const std::string_view longest = *std::ranges::max_element(words, {}, &std::string_view::size);
    const bool is_record =
        words.size() == 3 && to_integer(words[0]) && to_integer(words[2]) && longest.size() > cols_;
    if (std::ranges::count_if(words, is_most_of_a_board, &std::string_view::size) > 1) {
      return {Line::board, std::string(text)};  // too long, and so refused
    }
    if (is_record || is_most_of_a_board(longest.size())) {
      Line line{Line::board, std::string(longest)};
      for (const std::string_view word : words) {
        if (word == longest || (to_integer(word) && line.title.empty())) continue;
        line.title.append(line.title.empty() ? "" : " ").append(word);
      }
      return line;
    }
    Line line{Line::text, {}, std::string(text)};
    const auto all_have = [&](std::size_t size) {
      return std::ranges::all_of(words, [&](std::string_view word) { return word.size() == size; });
    };
    if (words.size() == 1 || all_have(1) || all_have(cols_)) {
      for (const std::string_view word : words) line.cells += word;
      line.kind = is_most_of_a_board(line.cells.size()) ? Line::board : Line::row;
      if (line.kind == Line::board) line.title.clear();
    }
    return line;
  }

  /// One word looks like a row of the wrong width, but no board is short of it.
  bool is_short_title(std::size_t i) const {
    const Line& next = lines_[i + 1];
    return lines_[i].full_rows == 0 &&
           (next.kind != Line::row || (next.full_rows > 0 && next.full_rows % rows_ == 0));
  }

  /// A board goes on past blank lines, unless the rows after them are too many for it.
  std::size_t last_row(std::size_t first) const {
    std::size_t last = first;
    for (std::size_t rows = 1; rows != rows_ || lines_[last + 1].full_rows % rows_ != 0; ++rows) {
      std::size_t next = last + 1;
      while (next + 1 < lines_.size() && lines_[next].kind <= Line::comment) ++next;
      if (lines_[next].kind != Line::row) break;
      if (next > last + 1 && (is_short_title(next) || rows + lines_[next].full_rows > rows_)) break;
      last = next;
    }
    return last;
  }

  std::string name_;
  std::size_t rows_, cols_;
  std::vector<Line> lines_;  // and a blank one to end them
};

bool is_name(char c) {
  return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
}

}  // namespace

Picture LetterBoard::pieces(std::string_view ground, const std::string& rule) const {
  Picture found;
  for (std::size_t first = 0; first < cells.size(); ++first) {
    const char name = cells[first];
    if (ground.find(name) != std::string_view::npos || cells.find(name) != first) continue;
    const auto last = static_cast<int>(cells.rfind(name));
    Piece piece{.row = static_cast<int>(first) / cols, .col = static_cast<int>(first) % cols};
    piece.label = name;
    if (!is_name(name)) {
      throw error(piece.row, "unknown character " + quote(piece.label) + "; " + rule);
    }
    piece.height = last / cols - piece.row + 1;
    piece.width = last % cols - piece.col + 1;
    for (int cell = static_cast<int>(first); cell <= last; ++cell) {
      const bool inside = cell % cols >= piece.col && cell % cols <= last % cols;
      if (inside != (cells[static_cast<std::size_t>(cell)] == name)) {
        throw error(cell / cols, "the cells of " + piece.label + " are bent or apart; " + rule);
      }
    }
    found.push_back(std::move(piece));
  }
  return found;
}

Instances read_letter_boards(const Source& source, int rows, int cols,
                             std::function<ModelPtr(const LetterBoard&)> make) {
  struct Shared {
    BoardFile file;
    std::function<ModelPtr(const LetterBoard&)> make;
  };
  const auto shared = std::make_shared<const Shared>(Shared{
      {source, static_cast<std::size_t>(rows), static_cast<std::size_t>(cols)}, std::move(make)});
  Instances instances;
  for (Span& span : shared->file.find_boards()) {
    instances.push_back({std::move(span.title), [shared, first = span.first, last = span.last] {
                           return shared->make(shared->file.board(first, last));
                         }});
  }
  return instances;
}

std::string draw_letters(std::string ground, int cols, const Picture& pieces) {
  for (const Piece& piece : pieces) {
    for (int row = piece.row; row < piece.row + piece.height; ++row) {
      std::fill_n(ground.begin() + (row * cols + piece.col), piece.width, piece.label[0]);
    }
  }
  return ground;
}

std::string break_into_rows(std::string_view cells, int cols) {
  const auto width = static_cast<std::size_t>(cols);
  std::string text(cells.substr(0, width));
  for (std::size_t at = width; at < cells.size(); at += width) {
    (text += '\n') += cells.substr(at, width);
  }
  return text;
}

}  // namespace fewest
