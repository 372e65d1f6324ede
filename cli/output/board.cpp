#include "cli/output/board.hpp"

#include <fewest/text.hpp>

#include "cli/output/output.hpp"

#include <array>

#include <fmt/ranges.h>

namespace fewest::cli {
namespace {

constexpr std::string_view indent = "      ";

// Numbers in the terminal's 256-colour palette, in the order of `Ground` and of `Colour`.
constexpr std::array ground_shades{-1, 254, 240, 74, 108, 223};
constexpr std::array piece_shades{160, 208, 220, 34, 33, 134, 94, 231, 245};
constexpr std::array label_shades{231, 16, 16, 231, 231, 231, 231, 16, 16};

/// Characters with colours, `cell` of them to each cell of a backdrop.
class TerminalCanvas {
 public:
  TerminalCanvas(const Backdrop& backdrop, int cell)
      : rows_(backdrop.rows), cols_(backdrop.cols * cell), cell_(cell), dots_(at(rows_, 0)) {
    for (int row = 0; row < rows_; ++row) {
      for (int col = 0; col < cols_; ++col) {
        dots_[at(row, col)].paper =
            ground_shades.at(static_cast<std::size_t>(backdrop.at(row, col / cell)));
      }
    }
  }

  /// A piece stops a character short of its right edge, so that neighbours stand apart.
  void paint(const Piece& piece) {
    const auto colour = static_cast<std::size_t>(piece.colour);
    const int left = piece.col * cell_;
    const int width = piece.width * cell_ - (cell_ > 2 ? 1 : 0);
    const int label_left = left + std::max(width - static_cast<int>(piece.label.size()) + 1, 0) / 2;
    for (int row = std::max(piece.row, 0); row < std::min(piece.row + piece.height, rows_); ++row) {
      for (int col = std::max(left, 0); col < std::min(left + width, cols_); ++col) {
        const auto letter = static_cast<std::size_t>(col - label_left);
        const bool lettered =
            row == piece.row + (piece.height - 1) / 2 && letter < piece.label.size();
        dots_[at(row, col)] = {lettered ? piece.label[letter] : ' ', label_shades.at(colour),
                               piece_shades.at(colour)};
      }
    }
  }

  std::string text() const {
    std::string lines;
    for (int row = 0; row < rows_; ++row) {
      lines += indent;
      for (int col = 0; col < cols_; ++col) {
        const Dot& dot = dots_[at(row, col)];
        if (col == 0 || dot.paper != dots_[at(row, col - 1)].paper) {
          lines += dot.paper < 0 ? "\x1b[0m"
                                 : fmt::format("\x1b[1;38;5;{};48;5;{}m", dot.ink, dot.paper);
        }
        lines += static_cast<unsigned char>(dot.letter) < ' ' ? '?' : dot.letter;
      }
      lines += "\x1b[0m\n";
    }
    return lines;
  }

 private:
  struct Dot {
    char letter = ' ';
    int ink = 16;
    int paper = -1;
  };
  std::size_t at(int row, int col) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(cols_) +
           static_cast<std::size_t>(col);
  }

  int rows_, cols_, cell_;
  std::vector<Dot> dots_;
};

bool fits(const Backdrop& backdrop, int cell) {
  const TerminalSize size = terminal_size();
  return backdrop.rows > 0 && backdrop.rows <= std::max(size.rows, 60) &&
         backdrop.cols <= (size.cols - static_cast<int>(indent.size())) / cell;
}

std::string in_colour(const Backdrop& backdrop, const Picture& pieces, int cell) {
  TerminalCanvas canvas(backdrop, cell);
  for (const Piece& piece : pieces) canvas.paint(piece);
  return canvas.text();
}

std::string in_letters(const Backdrop& backdrop, const Picture& route) {
  std::vector<std::string> rows(static_cast<std::size_t>(backdrop.rows));
  for (int row = 0; row < backdrop.rows; ++row) {
    for (int col = 0; col < backdrop.cols; ++col) {
      rows[static_cast<std::size_t>(row)] += backdrop.at(row, col) == Ground::wall ? '#' : '.';
    }
  }
  for (const Piece& step : route) {
    rows.at(static_cast<std::size_t>(step.row)).at(static_cast<std::size_t>(step.col)) =
        step.label.empty() ? '*' : step.label.front();
  }
  return fmt::format("{}{}\n", indent, fmt::join(rows, '\n' + std::string(indent)));
}

int towards(int from, int to) { return from + std::clamp(to - from, -1, 1); }

}  // namespace

std::string draw_board(const Backdrop& backdrop, const Position& position) {
  if (has_colour() && fits(backdrop, 2)) {
    const Picture pieces = position.picture();
    if (!pieces.empty())
      return in_colour(backdrop, pieces, fits(backdrop, 4) && backdrop.rows <= 8 ? 4 : 2);
  }
  std::string lines;
  const Source text = Source::of("", printable(position.text()));
  for (const std::string_view line : text.lines()) lines.append(indent).append(line) += '\n';
  return lines;
}

std::string draw_route(const Model& model, Walk walk, std::size_t length) {
  KeyList key = model.start_keys();
  if (length > 10'000 || !model.looks().place(key.data())) return "";
  const Backdrop backdrop = model.looks().backdrop();
  if (!fits(backdrop, 1)) return "";
  Picture route;
  walk([&](const Choice& step) {
    key.clear();
    step.next->key(key);
    const Place to = model.looks().place(key.data()).value();
    if (route.empty()) route.push_back({to.row, to.col, 1, 1, Shape::block, Colour::blue, "S"});
    // Places may be more than a cell apart, as where thin walls take up cells of the map.
    while (route.back().row != to.row || route.back().col != to.col) {
      route.push_back({towards(route.back().row, to.row), towards(route.back().col, to.col), 1, 1,
                       Shape::block, Colour::orange});
    }
  });
  route.back().label = "G";
  route.back().colour = Colour::green;
  return has_colour() ? in_colour(backdrop, route, fits(backdrop, 2) ? 2 : 1)
                      : in_letters(backdrop, route);
}

}  // namespace fewest::cli
