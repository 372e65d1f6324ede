// The shortest way through a maze.
#include <fewest/puzzle.hpp>

#include <fmt/format.h>

#include "puzzles/maze/terrain.hpp"

namespace fewest::maze {
namespace {

using namespace std::string_view_literals;

// Their ratio is a convergent of the square root of 2: no fraction with a smaller denominator lies
// between the two. Paths differ by fewer diagonals than that, so they compare as their true
// lengths.
constexpr Cost straight_cost = 1'311'738'121;
constexpr Cost diagonal_cost = 1'855'077'841;
static_assert(diagonal_cost * diagonal_cost - 2 * straight_cost * straight_cost == -1);
static_assert(straight_cost > max_cells && (max_cells + 4 * max_side) * diagonal_cost < no_way);

template <bool Diagonal>
class Maze {
 public:
  using State = Cell;
  using Cost = fewest::Cost;

  static constexpr bool reversible = true;
  static constexpr bool bipartite = !Diagonal;
  static constexpr bool has_costs = Diagonal;
  static constexpr Cost cost_scale = Diagonal ? straight_cost : 1;

  /// If there are several `goals`, they are the terrain's.
  Maze(std::shared_ptr<const Terrain> terrain, Place start, std::span<const Place> goals,
       bool count_cells)
      : terrain_(std::move(terrain)),
        open_(terrain_->open),
        start_(open_.cell(start)),
        pitch_(terrain_->layout->pitch()),
        stuck_(!open_[start]),
        count_cells_(count_cells) {
    if (goals.empty()) return;
    named_goal_ = top_left_ = bottom_right_ = goals[0];
    if (open_[goals[0]]) goals_ = {open_.cell(goals[0]), goals[0]};
    if (goals.size() > 1) goals_.others = &terrain_->goals;
    for (const Place goal : goals) {
      top_left_ = {std::min(top_left_.row, goal.row), std::min(top_left_.col, goal.col)};
      bottom_right_ = {std::max(bottom_right_.row, goal.row),
                       std::max(bottom_right_.col, goal.col)};
    }
  }

  Cell start() const { return start_; }
  bool goal(Cell cell) const { return goals_.has(cell); }
  std::uint64_t dense_size() const { return static_cast<std::uint64_t>(open_.size()); }

  void goal_states(auto& emit) const {
    if (goals_.others != nullptr) {
      for (const Place place : layout().goals) emit(open_.cell(place));
    } else if (goals_.first != no_cell) {
      emit(goals_.first);
    }
  }

  void successors(Cell cell, auto& emit) const {
    if (stuck_) return;
    const Cell stride = open_.stride();
    const Cell across = pitch_;
    const Cell down = across * stride;
    const Word above = open_.from(cell - 1, -1);
    const Word level = open_.from(cell - 1);
    const Word below = open_.from(cell - 1, 1);
    const auto has = [](Word row, Word bits) { return (row & bits) == bits; };
    const auto straight = [&](bool legal, std::string_view move, Cell next) {
      if constexpr (Diagonal) {
        emit.when(legal, move, next, straight_cost);
      } else {
        emit.when(legal, move[0], next);
      }
    };
    straight(has(above, 0b010), "U", cell - down);
    straight(has(below, 0b010), "D", cell + down);
    straight(has(level, 0b001), "L", cell - across);
    straight(has(level, 0b100), "R", cell + across);
    if constexpr (Diagonal) {
      emit.when(has(above & level, 0b011), "UL"sv, cell - down - across, diagonal_cost);
      emit.when(has(above & level, 0b110), "UR"sv, cell - down + across, diagonal_cost);
      emit.when(has(below & level, 0b011), "DL"sv, cell + down - across, diagonal_cost);
      emit.when(has(below & level, 0b110), "DR"sv, cell + down + across, diagonal_cost);
    }
  }

  void long_moves(Cell cell, Cell came_from, auto& emit) const {
    if (terrain_->jumps) {
      terrain_->jumps->template leave<Diagonal>(
          cell, came_from, goals_, [&](Cell next, Cell slanting, Cell straight) {
            emit(next, slanting * (Diagonal ? diagonal_cost : 1) + straight * cost_scale);
          });
    } else if (terrain_->corridors) {
      terrain_->corridors->leave(cell, came_from, goals_, [&](Cell next, Cell length) {
        emit(next, in_cells(length) * cost_scale);
      });
    } else {
      Steps steps{[&](Cell next, Cost cost) { emit(next, cost); }};
      successors(cell, steps);
    }
  }

  void single_steps(Cell from, Cell to, auto& emit) const {
    if (terrain_->jumps) {
      terrain_->jumps->template retrace<Diagonal>(from, to, emit);
    } else if (terrain_->corridors) {
      Cell passed = 0;
      terrain_->corridors->retrace(from, to, goals_, [&](Cell cell) {
        if ((++passed & (pitch_ - 1)) == 0) emit(cell);
      });
    } else {
      emit(to);
    }
  }

  /// The distance, with no walls, to the smallest rectangle that holds the goals.
  Cost lower_bound(Cell cell) const {
    const auto [row, col] = open_.place(cell);
    const Cost rows = in_cells(std::max({top_left_.row - row, row - bottom_right_.row, 0}));
    const Cost cols = in_cells(std::max({top_left_.col - col, col - bottom_right_.col, 0}));
    if (!Diagonal) return rows + cols;
    return (rows + cols) * straight_cost -
           std::min(rows, cols) * (2 * straight_cost - diagonal_cost);
  }

  std::optional<std::string> why_unsolvable() const {
    if (stuck_) return fmt::format("the start, {}, is on a wall", state_name(start_));
    if (!named_goal_ || goals_.first != no_cell) return std::nullopt;
    const bool walkable =
        layout().open[*named_goal_] || (!layout().water.empty() && layout().water[*named_goal_]);
    if (walkable) return "one end is on water and the other on land";
    return fmt::format("the goal, {}, is on a wall", layout().name(*named_goal_));
  }

  Wording wording() const {
    return {.cost = "distance", .letters = !Diagonal, .cells = true, .count_cells = count_cells_};
  }

  std::string move_words(Cell /*before*/, char move) const {
    return move == 'U' ? "up" : move == 'D' ? "down" : move == 'L' ? "left" : "right";
  }
  std::string move_words(Cell before, std::string_view move) const {
    const std::string first = move_words(before, move.front());
    return move.size() == 1 ? first : first + '-' + move_words(before, move.back());
  }

  /// Moves may be typed in lower case.
  void read_move(Cell cell, std::string_view text, auto& emit) const {
    Typed<decltype(emit)> typed{lower(text), emit};
    successors(cell, typed);
  }

  std::string state_name(Cell cell) const { return layout().name(open_.place(cell)); }
  std::string state_text(Cell cell) const { return sketch(layout(), open_.place(cell), goals_); }

  Backdrop backdrop() const {
    Backdrop scene = backdrop_of(layout());
    const auto mark = [&](Cell cell) {
      scene.at(map_place(cell).row, map_place(cell).col) = Ground::target;
    };
    goal_states(mark);
    return scene;
  }
  Picture picture(Cell cell) const {
    return {{map_place(cell).row, map_place(cell).col, 1, 1, Shape::disc, Colour::red}};
  }
  Place map_place(Cell cell) const { return open_.place(cell); }

 private:
  /// Takes the place of `emit`, to pass on single steps as long moves.
  template <class Visit>
  struct Steps {
    Visit visit;
    void when(bool legal, auto /*move*/, Cell next, Cost cost = 1) const {
      if (legal) visit(next, cost);
    }
  };
  template <class Emit>
  struct Typed {
    std::string text;
    Emit emit;
    void when(bool legal, auto move, Cell next, Cost cost = 1) const {
      emit.when(legal && lower(fmt::to_string(move)) == text, move, next, cost);
    }
  };

  const Layout& layout() const { return *terrain_->layout; }
  Cost in_cells(Cost distance) const { return distance >> (pitch_ - 1); }

  std::shared_ptr<const Terrain> terrain_;
  const BitGrid& open_;
  Cell start_;
  int pitch_;
  bool stuck_, count_cells_;
  std::optional<Place> named_goal_;
  Goals goals_;
  Place top_left_, bottom_right_;
};

/// Prepares each kind of ground when the first trip starts on it.
class Terrains {
 public:
  Terrains(Layout layout, bool diagonal) : diagonal_(diagonal) {
    if (layout.form == Form::thin_walls) finish_thin_walls(layout.open, diagonal);
    layout_ = std::make_shared<const Layout>(std::move(layout));
  }

  const Layout& layout() const { return *layout_; }
  std::shared_ptr<const Terrain> under(Place start) {
    const bool afloat = !layout_->water.empty() && layout_->water[start];
    auto& terrain = afloat ? water_ : land_;
    if (!terrain) terrain = std::make_shared<const Terrain>(layout_, afloat, diagonal_);
    return terrain;
  }

 private:
  std::shared_ptr<const Layout> layout_;
  bool diagonal_;
  std::shared_ptr<const Terrain> land_, water_;
};

struct Mazes {
  static About about() {
    return {
        .summary = "Walk through a maze: a grid, a drawing, a game map or an image",
        .details =
            "The maze is a 0/1 grid, a drawing with # walls or with thin walls (+---+), a\n"
            "MovingAI .map, or a PNG image whose light pixels are open. S or A marks the\n"
            "start, and G, E or B a goal. Without marks a 0/1 grid runs from its top left to\n"
            "its bottom right corner, and a drawing or image between the two openings in its\n"
            "border. The moves are U, D, L and R; diagonals are UL, UR, DL and DR.",
        .options = {{"from", "ROW,COL", "", "the start, counted from 0"},
                    {"to", "ROW,COL", "", "the goal, counted from 0"},
                    {"wall", "DIGIT", "0", "which digit of a 0/1 grid is the wall"},
                    {"diagonal", "", "", "add diagonal moves, which cost √2 and cut no corner"},
                    {"scenario", "FILE", "", "run each row of a MovingAI scenario, with diagonals"},
                    {"cells", "", "", "make --format count print the cells on the path"}},
        .example = "[[1,0,1,1,1],\n [1,0,1,0,1],\n [1,0,1,1,1],\n [1,1,1,0,1],\n [0,0,0,0,1]]\n"};
  }

  static Instances read(const Request& request) {
    const char wall = request.choice("wall", {"0", "1"}) == 0 ? '0' : '1';
    if (request.given("scenario") && (request.given("from") || request.given("to"))) {
      throw Error(
          "--scenario gives the starts and goals, so --from and --to cannot be used with it");
    }
    const Source source = request.input();
    Layout layout = read_layout(source, wall);
    if (request.given("scenario")) return read_trips(std::move(layout), request);
    choose_ends(layout, source, request);
    const Place start = layout.start.value();
    const bool diagonal = request.given("diagonal");
    const auto terrain = Terrains(std::move(layout), diagonal).under(start);
    const std::span goals(terrain->layout->goals);
    const bool cells = request.given("cells");
    return diagonal ? one_instance(Maze<true>(terrain, start, goals, cells))
                    : one_instance(Maze<false>(terrain, start, goals, cells));
  }

  static Instances read_trips(Layout layout, const Request& request) {
    layout.goals.clear();
    Terrains terrains(std::move(layout), true);
    Instances trips;
    const bool cells = request.given("cells");
    for (const ScenarioRow& row :
         read_scenario(request.file(request.text("scenario")), terrains.layout())) {
      trips.push_back({"", [row, cells, terrain = terrains.under(row.trip.from)] {
                         if (row.error) std::rethrow_exception(row.error);
                         return adapt(Maze<true>(terrain, row.trip.from, {&row.trip.to, 1}, cells));
                       }});
    }
    return trips;
  }
};

FEWEST_PUZZLE(Mazes, "maze");

}  // namespace
}  // namespace fewest::maze
