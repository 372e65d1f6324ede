// Rush Hour.
#include <fewest/puzzle.hpp>

#include "puzzles/input/letter_board.hpp"

#include <fmt/format.h>

namespace fewest {
namespace {

constexpr int side = 6;

/// A car, and how far from its start it may ever stand.
struct Car {
  Piece piece;
  int back = 0, ahead = 0;

  bool is_across() const { return piece.width > 1; }
  int length() const { return piece.width * piece.height; }
  /// The cell that lies `steps` on from the car's top left cell.
  int cell(int steps) const {
    return piece.row * side + piece.col + steps * (is_across() ? 1 : side);
  }
  bool is_on_board(int steps) const {
    const int along = (is_across() ? piece.col : piece.row) + steps;
    return along >= 0 && along < side;
  }
};

constexpr Word bit(int index) { return Word{1} << index; }

std::vector<Car> read_cars(const LetterBoard& board) {
  const std::string rule =
      "a car is a straight line of one letter, 'o' or '.' is empty and 'x' is a wall";
  std::vector<Car> cars;
  for (Piece& piece : board.pieces("o._0x", rule)) {
    if ((piece.width == 1) == (piece.height == 1)) {
      throw board.error(piece.row, fmt::format("car {} is {} by {} cells; {}", piece.label,
                                               piece.height, piece.width, rule));
    }
    cars.push_back({std::move(piece)});
  }
  return cars;
}

/// Lets each car roll on over the cells that can ever be empty, but never past a wall or through
/// a car of its own lane.
void find_ranges(const LetterBoard& board, std::vector<Car>& cars) {
  Word walls = 0;
  for (int cell = 0; cell < side * side; ++cell) {
    if (board.cells[static_cast<std::size_t>(cell)] == 'x') walls |= bit(cell);
  }
  std::array<Word, 2> covered{};  // by cars that run down, and across
  for (const Car& car : cars) {
    for (int i = 0; i < car.length(); ++i) covered[car.is_across() ? 1 : 0] |= bit(car.cell(i));
  }
  Word can_empty = ~(walls | covered[0] | covered[1]);
  const auto roll = [&](const Car& car, int way, int& reach) {
    const int front = way > 0 ? car.length() - 1 : 0;
    int room = 0;
    for (int i = front + way; car.is_on_board(i) && (walls & bit(car.cell(i))) == 0; i += way) {
      if ((covered[car.is_across() ? 1 : 0] & bit(car.cell(i))) == 0) ++room;
    }
    for (; reach < room && (can_empty & bit(car.cell(front + way * (reach + 1)))) != 0; ++reach) {
      can_empty |= bit(car.cell(front + way * (reach + 1 - car.length())));
    }
  };
  for (Word before = ~can_empty; std::exchange(before, can_empty) != can_empty;) {
    for (Car& car : cars) {
      roll(car, -1, car.back);
      roll(car, 1, car.ahead);
    }
  }
}

class Rush {
 public:
  /// A bit for each spot where a car may stand, car after car, so that all cars slide at once.
  /// A lane has 5 spots, or 6 with two cars. Only a board with at most two empty cells would pass
  /// 64, and there `find_ranges` rules out most spots.
  using State = Word;

  struct Slide {
    const Car* car;
    int distance;

    std::string notation() const {
      return {car->piece.label[0], distance > 0 ? '+' : '-',
              static_cast<char>('0' + std::abs(distance))};
    }
  };

  static constexpr bool reversible = true;

  explicit Rush(const LetterBoard& board) : cars_(read_cars(board)), ground_(board.cells) {
    std::ranges::replace_if(ground_, [](char cell) { return cell != 'x'; }, '.');
    find_ranges(board, cars_);
    number_spots();
    find_exit(board);
  }

  static About about() {
    return {.summary = "Rush Hour: slide cars until the red one is out",
            .details =
                "A board is 6 rows of 6 cells, a line of 36, or a line of Fogleman's database; a\n"
                "file may hold many. Letters are cars, o or . is empty and x is a wall. The red\n"
                "car is X, or else A, and must reach the right edge. B+2 slides car B two cells\n"
                "right or down, and C-1 slides C one cell left or up. A slide is one move.",
            .example = "IBBxoo\nIooLDD\nJAALoo\nJoKEEM\nFFKooM\nGGHHHM\n"};
  }
  static Instances read(const Request& request) {
    return read_letter_boards(request.input(), side, side,
                              [](const LetterBoard& board) { return adapt(Rush(board)); });
  }

  State start() const { return start_; }
  bool goal(State state) const { return (state & exit_) != 0; }
  std::size_t key_bits() const { return spots_; }

  void successors(State state, auto& emit) const {
    Word blocked = 0;
    for (Word rest = state; rest != 0; rest &= rest - 1) blocked |= overlaps_[lowest(rest)];
    const Word open_ahead = ~blocked & ~first_spots_;
    const Word open_back = ~blocked & ~(first_spots_ >> 1);
    // An addition's carry runs through a row of open spots.
    Word targets = ((open_ahead + (state << 1 & open_ahead)) ^ open_ahead) & open_ahead;
    Word backed = state;
    for (int step = 0; step < side - 2; ++step) targets |= backed = backed >> 1 & open_back;

    for (; targets != 0; targets &= targets - 1) {
      const std::size_t to = lowest(targets);
      const Word from = state & same_car_[to];
      emit(Slide{&cars_[car_at_[to]], static_cast<int>(to) - std::countr_zero(from)},
           (state & ~same_car_[to]) | Word{1} << to);
    }
  }

  std::optional<std::string> why_unsolvable() const {
    if (exit_ == 0) return "the way out is blocked by a wall, or by a car that can never leave it";
    return std::nullopt;
  }

  std::string move_words(State /*before*/, const Slide& move) const {
    const char* way = move.car->is_across() ? (move.distance > 0 ? "right" : "left")
                                            : (move.distance > 0 ? "down" : "up");
    return fmt::format("slide {} {} {}", move.car->piece.label, way, std::abs(move.distance));
  }

  std::string state_name(State state) const { return draw_letters(ground_, side, picture(state)); }
  std::string state_text(State state) const { return break_into_rows(state_name(state), side); }

  Backdrop backdrop() const {
    Backdrop lot(side, side);
    for (std::size_t cell = 0; cell < ground_.size(); ++cell) {
      if (ground_[cell] == 'x') lot.cells[cell] = Ground::wall;
    }
    Ground& way_out = lot.at(cars_[red_].piece.row, side - 1);
    if (way_out == Ground::floor) way_out = Ground::target;
    return lot;
  }

  Picture picture(State state) const {
    constexpr std::array paints{Colour::blue,   Colour::green, Colour::yellow, Colour::purple,
                                Colour::orange, Colour::white, Colour::brown};
    Picture pieces;
    for (Word rest = state; rest != 0; rest &= rest - 1) {
      const std::size_t spot = lowest(rest);
      const std::size_t index = car_at_[spot];
      const int cell =
          cars_[index].cell(static_cast<int>(spot - lowest(same_car_[spot])) - cars_[index].back);
      Piece& piece = pieces.emplace_back(cars_[index].piece);
      piece.row = cell / side;
      piece.col = cell % side;
      piece.colour = index == red_ ? Colour::red : paints[index % paints.size()];
    }
    return pieces;
  }

 private:
  static std::size_t lowest(Word bits) { return static_cast<std::size_t>(std::countr_zero(bits)); }

  void number_spots() {
    std::array<Word, std::size_t{side} * side> spots_on_cell{};
    for (std::size_t index = 0; index < cars_.size(); ++index) {
      const Car& car = cars_[index];
      const Word own = low_bits(static_cast<std::size_t>(car.back + car.ahead) + 1) << spots_;
      first_spots_ |= Word{1} << spots_;
      start_ |= bit(car.back) << spots_;
      for (int offset = -car.back; offset <= car.ahead; ++offset, ++spots_) {
        car_at_.at(spots_) = static_cast<std::uint8_t>(index);
        same_car_[spots_] = own;
        for (int i = 0; i < car.length(); ++i) {
          spots_on_cell[static_cast<std::size_t>(car.cell(offset + i))] |= Word{1} << spots_;
        }
      }
    }
    first_spots_ |= ~low_bits(spots_);  // so that the last car stops too
    for (const Word sharing : spots_on_cell) {
      for (Word rest = sharing; rest != 0; rest &= rest - 1) {
        overlaps_[lowest(rest)] |= sharing & ~same_car_[lowest(rest)];
      }
    }
  }

  void find_exit(const LetterBoard& board) {
    const char name = board.cells.find('X') != std::string::npos ? 'X' : 'A';
    while (red_ < cars_.size() && cars_[red_].piece.label[0] != name) ++red_;
    if (red_ == cars_.size())
      throw board.error(0, "there is no red car: call it X or A, in capitals");
    const Car& red = cars_[red_];
    if (!red.is_across()) {
      throw board.error(
          red.piece.row,
          fmt::format("the red car, {}, must lie across to reach the right edge", name));
    }
    if (red.piece.col + red.ahead + red.length() < side) return;
    for (std::size_t spot = 0; spot < spots_; ++spot) {
      if (car_at_[spot] == red_) exit_ = Word{1} << spot;
    }
  }

  std::vector<Car> cars_;
  std::string ground_;
  std::size_t red_ = 0;
  std::size_t spots_ = 0;
  Word start_ = 0, exit_ = 0, first_spots_ = 0;
  std::array<Word, 64> overlaps_{};  // the spots of other cars that share a cell with each spot
  std::array<Word, 64> same_car_{};
  std::array<std::uint8_t, 64> car_at_{};
};

FEWEST_PUZZLE(Rush, "rush");

}  // namespace
}  // namespace fewest
