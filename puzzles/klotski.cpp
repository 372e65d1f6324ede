// Klotski, or Huarong Dao.
#include <fewest/puzzle.hpp>

#include "puzzles/input/letter_board.hpp"

#include <fmt/format.h>

namespace fewest {
namespace {

constexpr int rows = 5, cols = 4, area = rows * cols;

/// A bit for each cell, row by row.
using Cells = std::uint32_t;
constexpr Cells all_cells = (1U << area) - 1, first_col = 0x11111, last_col = 0x88888;

constexpr std::string_view direction_letters = "UDLR";
constexpr std::array direction_words{"up", "down", "left", "right"};

constexpr Cells step(Cells cells, std::size_t direction) {
  return std::array{cells >> cols, cells << cols & all_cells, (cells & ~first_col) >> 1,
                    (cells & ~last_col) << 1}[direction];
}
constexpr Cells around(Cells cells) {
  return step(cells, 0) | step(cells, 1) | step(cells, 2) | step(cells, 3);
}

/// A layout is three sets of cells in one word: the top left cells of the small, the wide and the
/// tall pieces. The 2x2 piece is both wide and tall.
constexpr Word small = 1, wide = Word{1} << area, tall = Word{1} << 2 * area, big = wide | tall;

constexpr Word shape_at(Word layout, int cell) { return layout >> cell & (small | big); }
constexpr int width_of(Word shape) { return (shape & wide) != 0 ? 2 : 1; }
constexpr int height_of(Word shape) { return (shape & tall) != 0 ? 2 : 1; }

struct Corners {
  Cells smalls, wides, talls;

  explicit Corners(Word layout)
      : smalls(layout & all_cells),
        wides(layout >> area & all_cells),
        talls(static_cast<Cells>(layout >> 2 * area)) {}

  Cells all() const { return smalls | wides | talls; }
  Cells empty() const {
    return all_cells & ~(all() | wides << 1 | talls << cols | (wides & talls) << (cols + 1));
  }
  /// The pieces that can take a step.
  Cells movable() const {
    const Cells gaps = empty();
    const auto beside_gaps = [gaps](int height, int width) {
      const Cells across = width == 2 ? gaps & step(gaps, 2) : gaps;
      const Cells along = height == 2 ? gaps & gaps >> cols : gaps;
      const Cells left_of = width == 2 ? step(step(along, 2), 2) : step(along, 2);
      return across << cols | across >> cols * height | step(along, 3) | left_of;
    };
    return (smalls & beside_gaps(1, 1)) | (wides & ~talls & beside_gaps(1, 2)) |
           (talls & ~wides & beside_gaps(2, 1)) | (wides & talls & beside_gaps(2, 2));
  }
};

/// Where the piece at `cell` would fit, if it were lifted off the board.
Cells room_for(Word layout, int cell) {
  const Word shape = shape_at(layout, cell);
  const int more_cols = width_of(shape) - 1;
  const int more_rows = cols * (height_of(shape) - 1);
  const Cells top = (1U | 1U << more_cols) << cell;
  Cells room = Corners(layout).empty() | top | top << more_rows;
  room &= (room & ~(first_col * static_cast<Cells>(more_cols))) >> more_cols;
  return room & room >> more_rows;
}

class Klotski {
 public:
  enum class Metric : std::uint8_t { piece, slide, step };

  /// Only the layout is encoded, so pieces of one shape are interchangeable in the search.
  struct State {
    Word layout;
    std::array<char, area> names;  ///< At each piece's top left cell.
  };

  struct Shift {
    char piece;
    int from, to;
    Cells room;

    /// The directions of a shortest way.
    std::vector<std::size_t> route() const {
      std::array<Cells, area> within{1U << to};
      std::size_t steps = 0;
      for (; (within[steps] >> from & 1) == 0; ++steps) {
        within[steps + 1] = within[steps] | (around(within[steps]) & room);
      }
      std::vector<std::size_t> directions;
      for (Cells at = 1U << from; steps-- > 0; at = step(at, directions.back())) {
        directions.push_back(0);
        while ((step(at, directions.back()) & within[steps]) == 0) ++directions.back();
      }
      return directions;
    }
    std::string notation() const {
      std::string text{piece, ':'};
      for (const std::size_t direction : route()) text += direction_letters[direction];
      return text;
    }
  };

  static constexpr bool reversible = true;
  static constexpr std::size_t key_bits = std::size_t{3} * area;

  Klotski(const LetterBoard& board, Metric metric) : metric_(metric) {
    const std::string rule =
        "a piece is 1x1, 1x2, 2x1 or 2x2 cells of one letter, and '.' is empty";
    char big_name = 0;
    for (const Piece& piece : board.pieces("._0", rule)) {
      const char name = piece.label[0];
      if (piece.height > 2 || piece.width > 2) {
        throw board.error(
            piece.row, fmt::format("piece {} is {}x{}; {}", name, piece.height, piece.width, rule));
      }
      const Word shape = (piece.width == 2 ? wide : 0) | (piece.height == 2 ? tall : 0);
      if (shape == big && big_name != 0) {
        throw board.error(
            piece.row,
            fmt::format("{} and {} are both 2x2, but only one piece may be", big_name, name));
      }
      if (shape == big) big_name = name;
      const int cell = piece.row * cols + piece.col;
      start_.layout |= (shape == 0 ? small : shape) << cell;
      start_.names[static_cast<std::size_t>(cell)] = name;
    }
    if (big_name == 0) throw board.error(0, "there is no 2x2 piece to bring out");
  }

  static About about() {
    return {
        .summary = "Klotski: slide blocks until the big one is at the exit",
        .details =
            "A board is 5 rows of 4 cells or a line of 20; a file may hold many. Each piece has\n"
            "its own letter, and . is empty. The 2x2 piece must reach the bottom middle. G:DL\n"
            "moves piece G down, then left. One move is a piece's whole way (piece), a straight\n"
            "stretch of it (slide) or a single cell (step).",
        .options = {{"metric", "METRIC", "piece", "what one move is: piece, slide or step"}},
        .example = "BAAC\nBAAC\nDFFE\nDGHE\nI..J\n"};
  }
  static Instances read(const Request& request) {
    const auto metric = static_cast<Metric>(request.choice("metric", {"piece", "slide", "step"}));
    return read_letter_boards(request.input(), rows, cols, [metric](const LetterBoard& board) {
      return adapt(Klotski(board, metric));
    });
  }

  State start() const { return start_; }
  bool goal(const State& s) const { return shape_at(s.layout, exit_cell) == big; }

  Word encode(const State& s) const { return s.layout; }
  /// A key has no names, so `name_at` hands them out when they are asked for.
  State decode(Word layout) const { return {layout, {}}; }

  State canonical(const State& s) const {
    constexpr Word odd = 0x5555555555555555, pairs = 0x3333333333333333;
    Word flipped = (s.layout & odd) << 1 | (s.layout >> 1 & odd);
    flipped = (flipped & pairs) << 2 | (flipped >> 2 & pairs);
    // That put the corner of each wide piece on its right cell.
    const Word wides = Corners(flipped).wides * big & flipped;
    return decode(std::min(s.layout, flipped - wides + (wides >> 1)));
  }

  void successors(const State& s, auto& emit) const {
    for (Cells pieces = Corners(s.layout).movable(); pieces != 0; pieces &= pieces - 1) {
      const int from = std::countr_zero(pieces);
      const Cells room = room_for(s.layout, from);
      for (Cells ends = reach(1U << from, room); ends != 0; ends &= ends - 1) {
        emit_move(s, from, std::countr_zero(ends), room, emit);
      }
    }
  }

  /// Takes any way that the metric allows, not just the one that is printed.
  void read_move(const State& s, std::string_view text, auto& emit) const {
    if (text.size() < 3 || text[1] != ':') return;
    const std::string way = lower(text.substr(2));
    if (metric_ == Metric::step && way.size() > 1) return;
    if (metric_ == Metric::slide && way.find_first_not_of(way[0]) != std::string::npos) return;
    for (Cells pieces = Corners(s.layout).all(); pieces != 0; pieces &= pieces - 1) {
      const int from = std::countr_zero(pieces);
      if (name_at(s, from) != text[0]) continue;
      const Cells room = room_for(s.layout, from);
      Cells at = 1U << from;
      for (const char letter : way) {
        const std::size_t direction = std::string_view("udlr").find(letter);
        at = direction != std::string_view::npos ? step(at, direction) & room : 0;
      }
      if (at != 0 && at != 1U << from) emit_move(s, from, std::countr_zero(at), room, emit);
    }
  }

  Wording wording() const {
    if (metric_ == Metric::piece) return {};
    return metric_ == Metric::slide ? Wording{"slide", "slides"} : Wording{"step", "steps"};
  }

  std::string move_words(const State& /*before*/, const Shift& move) const {
    std::string words = fmt::format("move {}", move.piece);
    const std::vector<std::size_t> route = move.route();
    for (std::size_t first = 0, end = 0; first < route.size(); first = end) {
      while (end < route.size() && route[end] == route[first]) ++end;
      words += fmt::format("{} {}", first == 0 ? "" : ", then", direction_words[route[first]]);
      if (end - first > 1) words += fmt::format(" {}", end - first);
    }
    return words;
  }

  std::string state_name(const State& s) const {
    return draw_letters(std::string(area, '.'), cols, picture(s));
  }
  std::string state_text(const State& s) const { return break_into_rows(state_name(s), cols); }

  Backdrop backdrop() const {
    Backdrop tray(rows, cols);
    for (const int offset : {0, 1, cols, cols + 1}) {
      tray.at((exit_cell + offset) / cols, (exit_cell + offset) % cols) = Ground::target;
    }
    return tray;
  }

  Picture picture(const State& s) const {
    Picture pieces;
    for (Cells rest = Corners(s.layout).all(); rest != 0; rest &= rest - 1) {
      const int cell = std::countr_zero(rest);
      const Word shape = shape_at(s.layout, cell);
      const Colour colour = shape == big    ? Colour::red
                            : shape == wide ? Colour::green
                            : shape == tall ? Colour::blue
                                            : Colour::yellow;
      pieces.push_back({cell / cols, cell % cols, height_of(shape), width_of(shape), Shape::block,
                        colour, std::string(1, name_at(s, cell))});
    }
    std::ranges::sort(pieces, {}, &Piece::label);
    return pieces;
  }

 private:
  static constexpr int exit_cell = 3 * cols + 1;

  /// The other cells that one move takes a piece to.
  Cells reach(Cells from, Cells room) const {
    if (metric_ == Metric::step) return around(from) & room;
    if (metric_ == Metric::slide) {
      const int cell = std::countr_zero(from);
      room &= first_col << cell % cols | 0xfU << (cell - cell % cols);
    }
    Cells reached = from | (around(from) & room);
    reached |= around(reached) & room;
    // Two steps are all that two gaps allow.
    while ((around(reached) & room & ~reached) != 0) reached |= around(reached) & room;
    return reached ^ from;
  }

  void emit_move(const State& s, int from, int to, Cells room, auto& emit) const {
    const Word shape = shape_at(s.layout, from);
    State next{s.layout ^ shape << from ^ shape << to, s.names};
    std::swap(next.names[static_cast<std::size_t>(from)], next.names[static_cast<std::size_t>(to)]);
    emit(Shift{name_at(s, from), from, to, room}, next);
  }

  /// Pieces without names take those of the start, shape by shape in reading order.
  [[gnu::pure]] char name_at(const State& s, int cell) const {
    if (const char name = s.names[static_cast<std::size_t>(cell)]; name != 0) return name;
    const Word shape = shape_at(s.layout, cell);
    int twin = -1;
    for (int other = 0; other <= cell; ++other) {
      if (shape_at(s.layout, other) != shape) continue;
      while (shape_at(start_.layout, ++twin) != shape) {
      }
    }
    return start_.names[static_cast<std::size_t>(twin)];
  }

  Metric metric_;
  State start_{};
};

FEWEST_PUZZLE(Klotski, "klotski");

}  // namespace
}  // namespace fewest
