// Rush Hour, Klotski, Sokoban and the cube, against rules written again on plain strings.
#include "tests/support.hpp"

#include <deque>
#include <random>
#include <set>
#include <unordered_map>

namespace fewest::test {
namespace {

using Board = std::string;

struct Census {
  Cost fewest = -1;
  std::uint64_t states = 0;
};

/// `moves(board, add)` calls `add(next, cost)` with a cost of 0 or 1.
Census plain_search(const Board& start, const auto& is_goal, const auto& moves) {
  std::unordered_map<Board, Cost> costs{{start, 0}};
  Census census;
  for (std::deque<Board> queue{start}; !queue.empty();) {
    const Board board = queue.front();
    queue.pop_front();
    const Cost cost = costs[board];
    if (census.fewest < 0 && is_goal(board)) census.fewest = cost;
    moves(board, [&](const Board& next, Cost step) {
      const auto [known, fresh] = costs.try_emplace(next, cost + step);
      if (!fresh && known->second <= cost + step) return;
      known->second = cost + step;
      step == 0 ? queue.push_front(next) : queue.push_back(next);
    });
  }
  census.states = costs.size();
  return census;
}

std::uint64_t states_of(const Model& model) { return enumerate(model).stats.states; }

char& cell(Board& board, int index) { return board.at(static_cast<std::size_t>(index)); }

/// Moves the piece `name` by one cell, if it can go.
bool shift(Board& board, int cols, char name, int down, int right) {
  Board after = board;
  std::ranges::replace(after, name, '.');
  for (int from = 0; from < std::ssize(board); ++from) {
    if (cell(board, from) != name) continue;
    const int col = from % cols + right;
    const int to = from + down * cols + right;
    if (col < 0 || col >= cols || to < 0 || to >= std::ssize(board) || cell(after, to) != '.') {
      return false;
    }
    cell(after, to) = name;
  }
  board = after;
  return true;
}

bool place(Board& board, int cols, char name, int first, int height, int width) {
  if (first % cols + width > cols || first + (height - 1) * cols >= std::ssize(board)) return false;
  Board after = board;
  for (int i = 0; i < height * width; ++i) {
    if (std::exchange(cell(after, first + i / width * cols + i % width), name) != '.') return false;
  }
  board = after;
  return true;
}

int below(std::mt19937& random, int limit) {
  return static_cast<int>(random() % static_cast<unsigned>(limit));
}

Census plain_rush(const Board& start) {
  const auto is_out = [](const Board& board) { return board.rfind('A') % 6 == 5; };
  return plain_search(start, is_out, [](const Board& board, const auto& add) {
    for (char name = 'A'; board.find(name) != Board::npos; ++name) {
      const int across = board[board.find(name) + 1] == name ? 1 : 0;
      for (const int way : {-1, 1}) {
        for (Board next = board; shift(next, 6, name, way * (1 - across), way * across);)
          add(next, 1);
      }
    }
  });
}

TEST_CASE("Rush Hour agrees with a plain search on random boards", "[boards]") {
  std::mt19937 random(1);
  std::set<Cost> answers;
  for (int round = 0; round < 70; ++round) {
    Board board(36, '.');
    place(board, 6, 'A', 6 * below(random, 6) + (round % 8 == 0 ? 0 : 4), 1, 2);
    if (round % 3 == 0) place(board, 6, 'x', below(random, 36), 1, 1);
    char name = 'B';
    for (int attempt = 0; attempt < 40 + round; ++attempt) {
      const int length = 2 + below(random, 9) / 4;
      const bool across = below(random, 5) < 2;
      if (place(board, 6, name, below(random, 36), across ? 1 : length, across ? length : 1))
        ++name;
    }
    // Most boards begin solved, and are mixed with the red car only ever backing away.
    for (int step = 0; step < 300; ++step) {
      const auto car = static_cast<char>('A' + below(random, name - 'A'));
      const int across = board[board.find(car) + 1] == car ? 1 : 0;
      const int way = car == 'A' || below(random, 2) == 0 ? -1 : 1;
      shift(board, 6, car, way * (1 - across), way * across);
    }
    CAPTURE(board);
    const ModelPtr model = model_of("rush", {}, board);
    if (states_of(*model) > 250) continue;  // the plain search is slow
    const Census census = plain_rush(board);
    CHECK(optimum(*model) == census.fewest);
    CHECK(states_of(*model) == census.states);
    answers.insert(census.fewest);
  }
  CHECK(answers.size() > 4);
}

TEST_CASE("Rush Hour boards that are full of short cars fit a key", "[boards]") {
  std::mt19937 random(2);
  for (int found = 0; found < 5;) {
    Board board(36, '.');
    char name = 'A';
    for (int first = 0; first < 36; ++first) {
      const int height = name == 'A' ? 1 : 1 + below(random, 2);
      if (place(board, 6, name, first, height, 3 - height) ||
          place(board, 6, name, first, 3 - height, height)) {
        ++name;
      }
    }
    if (std::ranges::count(board, '.') > 2) continue;
    CHECK(states_of(*model_of("rush", {}, board)) == plain_rush(board).states);
    ++found;
  }
}

TEST_CASE("the hardest Rush Hour board has its published figures", "[boards]") {
  const ModelPtr model = model_of("rush", {}, "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM");
  CHECK(optimum(*model) == 60);
  CHECK(states_of(*model) == 2332);
}

constexpr std::array<std::pair<int, int>, 4> directions{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// Names the pieces in reading order, but for the big one.
Board renamed(Board board) {
  std::array<char, 128> names{};
  char next = 'a';
  for (char& c : board) {
    if (c == '.' || c == 'A') continue;
    char& name = names.at(static_cast<std::size_t>(c));
    c = name != 0 ? name : name = next++;
  }
  return board;
}

Census plain_klotski(const Board& start, const std::string& metric) {
  const auto is_out = [](const Board& board) { return board.find('A') == 13; };
  return plain_search(renamed(start), is_out, [&](const Board& board, const auto& add) {
    for (const char name : std::set<char>(board.begin(), board.end())) {
      if (name == '.') continue;
      std::vector<Board> reached{board};
      for (std::size_t i = 0; i < (metric == "piece" ? reached.size() : 1); ++i) {
        for (const auto& [down, right] : directions) {
          for (Board next = reached[i]; shift(next, 4, name, down, right);) {
            if (std::ranges::count(reached, next) == 0) reached.push_back(next);
            if (metric == "step") break;
          }
        }
      }
      for (const Board& next : reached) add(renamed(next), 1);
    }
  });
}

TEST_CASE("Klotski agrees with a plain search, with any number of gaps", "[boards]") {
  const Words boards{"AAB.AA..............", "BAA.BAA.............", "AABBAACCDDEEGGFFHH..",
                     "BAACBAACDEFGDEFGH...", "AABCAABCDDEEFFGG.H..", "BAA.BAACDE.CDEFFGGHH",
                     "BCDEAAFGAAHIJKLMNO..", "BCDEAAFGAAHIJKLMNOPQ"};
  for (const Board& board : boards) {
    for (const std::string metric : {"piece", "slide", "step"}) {
      CAPTURE(board, metric);
      const Census census = plain_klotski(board, metric);
      const ModelPtr model = model_of("klotski", {{"metric", metric}}, board);
      CHECK(optimum(*model, {.self_check = false}) == census.fewest);
      CHECK(states_of(*model) == census.states);
    }
  }
}

TEST_CASE("classic Klotski has its published figures", "[boards]") {
  const auto classic = [](const char* metric) {
    return model_of("klotski", {{"metric", metric}}, "BAACBAACDFFEDGHEI..J");
  };
  CHECK(optimum(*classic("piece")) == 81);
  CHECK(optimum(*classic("slide")) == 90);
  CHECK(optimum(*classic("step")) == 116);
  CHECK(states_of(*classic("step")) == 25955);
}

/// `level` has rows of `cols` characters, line ends included.
Census plain_sokoban(const Board& level, int cols, bool counts_pushes) {
  const auto is_done = [](const Board& board) { return board.find('$') == Board::npos; };
  return plain_search(level, is_done, [&](const Board& board, const auto& add) {
    const auto player = static_cast<int>(board.find_first_of("@+"));
    for (const int step : {-1, 1, -cols, cols}) {
      Board next = board;
      const auto change = [&](int at, std::string_view from, std::string_view to) {
        const std::size_t kind = from.find(cell(next, at));
        if (kind != Board::npos) cell(next, at) = to[kind];
        return kind != Board::npos;
      };
      const bool pushes = change(player + step, "$*", " .");
      if (pushes && !change(player + 2 * step, " .", "$*")) continue;
      change(player, "@+", " .");
      if (change(player + step, " .", "@+")) add(next, pushes || !counts_pushes ? 1 : 0);
    }
  });
}

/// A room of 4 by 4 cells. Corridors to the right and down make the level as large as is asked.
Board random_level(std::mt19937& random, int rows, int cols, int boxes) {
  Board level;
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols - 1; ++col) {
      const bool in_room = row <= 4 && col <= 4 && below(random, 8) != 0;
      const bool inside = row > 0 && col > 0 && row < rows - 1 && col < cols - 2;
      level += inside && (in_room || row == 1 || col == 1) ? ' ' : '#';
    }
    level += '\n';
  }
  const auto put = [&](int margin, std::string_view from, std::string_view to) {
    for (int attempt = 0;; ++attempt) {
      const int edge = attempt < 9 ? margin : 0;
      const auto along = [&] { return 1 + edge + below(random, 4 - 2 * edge); };
      const int row = along();
      char& c = cell(level, row * cols + along());
      if (from.find(c) == Board::npos) continue;
      c = to[from.find(c)];
      return;
    }
  };
  for (int i = 0; i < boxes; ++i) put(0, " ", ".");
  for (int i = 0; i < boxes; ++i) put(1, " .", "$*");
  put(0, " .", "@+");
  return level;
}

TEST_CASE("Sokoban agrees with a plain search in both metrics and at every size", "[boards]") {
  std::mt19937 random(3);
  constexpr std::array<std::pair<int, int>, 6> sizes{
      {{6, 7}, {6, 7}, {6, 7}, {17, 18}, {24, 25}, {6, 71}}};
  int solved = 0;
  for (std::size_t round = 0; round < 48; ++round) {
    const auto [rows, cols] = sizes[round % sizes.size()];
    const Board level = random_level(random, rows, cols, cols > 7 ? 1 : 2 + below(random, 2));
    for (const bool counts_pushes : {false, true}) {
      CAPTURE(level, counts_pushes);
      const Census census = plain_sokoban(level, cols, counts_pushes);
      const ModelPtr model =
          model_of("sokoban", {{"metric", counts_pushes ? "pushes" : "moves"}}, level);
      for (const Algorithm algorithm :
           {Algorithm::automatic, Algorithm::bfs, Algorithm::dijkstra}) {
        CHECK(optimum(*model, {.algorithm = algorithm, .self_check = false}) == census.fewest);
      }
      CHECK(enumerate(*model, {.self_check = false}).stats.states == census.states);
      solved += census.fewest > 0 ? 1 : 0;
    }
  }
  CHECK(solved > 30);
}

Cost bound_at_start(const Model& model) {
  KeyList start;
  model.start_keys(start);
  Cost bound = 0;
  model.space().lower_bounds(start.keys(model.space().traits().words()), &bound);
  return bound;
}

TEST_CASE("Sokoban's bound is the cheapest matching", "[boards]") {
  // In the middle of a large room a box needs as many pushes as it is rows and columns away.
  std::mt19937 random(4);
  constexpr int cols = 13;
  for (int round = 0; round < 30; ++round) {
    Board level = "############\n#@         #\n";
    for (int row = 0; row < 9; ++row) level += "#          #\n";
    level += "############\n";
    std::array<std::vector<int>, 2> spots;
    for (std::size_t i = 0; i < 10;) {
      const int row = 2 + below(random, 8);
      const int spot = row * cols + 2 + below(random, 8);
      if (cell(level, spot) == ' ') {
        cell(level, spot) = "$."[i % 2];
        spots.at(i++ % 2).push_back(spot);
      }
    }
    auto& [boxes, goals] = spots;
    std::ranges::sort(goals);
    int cheapest = 1000;
    for (bool more = true; more; more = std::ranges::next_permutation(goals).found) {
      int sum = 0;
      for (std::size_t i = 0; i < boxes.size(); ++i) {
        sum += std::abs(boxes[i] / cols - goals[i] / cols) +
               std::abs(boxes[i] % cols - goals[i] % cols);
      }
      cheapest = std::min(cheapest, sum);
    }
    CHECK(bound_at_start(*model_of("sokoban", {}, level)) == cheapest);
  }
}

TEST_CASE("Sokoban copes with more boxes than it matches", "[boards]") {
  const std::string level = "72#|#@69-#|#70$#|#70.#|72#";
  CHECK(optimum(*model_of("sokoban", {{"metric", "pushes"}}, level), {.self_check = false}) == 70);
}

TEST_CASE("a Sokoban level that is cut short reports the bound proved so far", "[boards]") {
  const ModelPtr model = model_of("sokoban", {}, built_in("sokoban").about.example);
  const Solution solution = find_path(*model, {.max_states = 20, .self_check = false});
  CHECK(solution.status == Status::limit);
  CHECK(solution.stats.depth >= static_cast<double>(bound_at_start(*model) - 1));
  CHECK(solution.stats.depth < static_cast<double>(optimum(*model)));
}

/// A cube as 24 stickers in space, each at a corner's coordinates with one of them doubled.
class Stickers {
 public:
  Stickers() {
    for (int corner = 0; corner < 8; ++corner) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        Point point{corner % 2 * 2 - 1, corner / 2 % 2 * 2 - 1, corner / 4 * 2 - 1};
        point.at(axis) *= 2;
        stickers_.emplace_back(point, face_of(point));
      }
    }
  }

  void turn(std::string_view move) {
    const std::size_t letter = std::string_view("RUFLDBxyz").find(move[0]);
    const std::size_t axis = letter % 3;
    const int side = letter / 3 == 1 ? -1 : 1;
    for (int quarter = move.size() == 1 ? 1 : move[1] == '2' ? 2 : 3; quarter > 0; --quarter) {
      for (auto& [point, colour] : stickers_) {
        if (letter < 6 && point.at(axis) * side < 0) continue;
        int& a = point.at((axis + 1) % 3);
        int& b = point.at((axis + 2) % 3);
        b = -side * std::exchange(a, side * b);
      }
    }
  }

  bool is_solved() const {
    std::set<std::pair<int, int>> shown;
    for (const auto& [point, colour] : stickers_) shown.emplace(face_of(point), colour);
    return shown.size() == 6;
  }

 private:
  using Point = std::array<int, 3>;
  static int face_of(const Point& point) {
    return point[0] / 2 + point[1] / 2 * 2 + point[2] / 2 * 3;
  }
  std::vector<std::pair<Point, int>> stickers_;
};

TEST_CASE("a cube's solution works on the cube as it is held", "[boards]") {
  std::mt19937 random(5);
  for (int round = 0; round < 24; ++round) {
    Stickers cube;
    std::string scramble;
    for (int i = 0; i < round; ++i) {
      std::string move(1, "RUFLDBxyz"[below(random, 9)]);
      move += std::array{"", "2", "'"}.at(random() % 3);
      cube.turn(move);
      (scramble += move) += ' ';
    }
    CAPTURE(scramble);
    const ModelPtr model = model_of(
        "cube2", {{"scramble", scramble}, {"metric", round % 2 == 0 ? "half" : "quarter"}});
    const Solution solution = find_path(*model, {.self_check = false});
    const Transcript moves = model->replay(solution.path);
    for (const std::string_view move : split(moves.text, {"\0", 1})) cube.turn(move);
    CHECK(cube.is_solved());
    CHECK(solution.path.cost <= (round % 2 == 0 ? std::min(round, 11) : 14));
  }
}

TEST_CASE("the cube has its published layers", "[boards]") {
  using Layers = std::vector<std::uint64_t>;
  CHECK(enumerate(*model_of("cube2")).layers ==
        Layers{1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644});
  CHECK(enumerate(*model_of("cube2", {{"metric", "quarter"}})).layers ==
        Layers{1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536,
               90280, 276});
}

}  // namespace
}  // namespace fewest::test
