// Mazes and graphs: every search against Boost.Graph, then each form of input.
#include "tests/support.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include <numbers>
#include <random>

namespace fewest::test {
namespace {

using Reference =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                          boost::property<boost::edge_weight_t, double>>;
constexpr double unreachable = std::numeric_limits<double>::max();

/// By Boost's breadth-first search if there are no weights, and otherwise by its Dijkstra.
std::vector<double> distances(const Reference& graph, std::size_t from, bool weighted) {
  std::vector<double> found(num_vertices(graph), unreachable);
  std::vector<boost::default_color_type> colours(found.size());
  found[from] = 0;
  if (weighted) {
    dijkstra_shortest_paths(graph, from, boost::dummy_property_map(), found.data(),
                            get(boost::edge_weight, graph), get(boost::vertex_index, graph),
                            std::less<>(), std::plus<>(), unreachable, 0.0,
                            boost::default_dijkstra_visitor(), colours.data());
  } else {
    const auto record = make_bfs_visitor(record_distances(found.data(), boost::on_tree_edge()));
    breadth_first_search(graph, from, visitor(record).color_map(colours.data()));
  }
  return found;
}

double shown(const Model& model, Cost cost) {
  const auto scale = static_cast<double>(model.space().traits().cost_scale);
  return cost < 0 ? unreachable : static_cast<double>(cost) / scale;
}

void require_every_search_finds(const Model& model, double expected, bool with_ida_star) {
  const Traits& traits = model.space().traits();
  std::vector algorithms{Algorithm::automatic, Algorithm::dijkstra};
  if (!traits.has_costs)
    algorithms.insert(algorithms.end(), {Algorithm::bfs, Algorithm::bidirectional});
  if (traits.has_bound) algorithms.push_back(Algorithm::astar);
  if (with_ida_star) algorithms.push_back(Algorithm::idastar);
  for (const Algorithm algorithm : algorithms) {
    for (const auto& [visited, threads] : {std::pair{Visited::automatic, 1}, {Visited::hash, 2}}) {
      const Options options{
          .algorithm = algorithm, .visited = visited, .threads = threads, .self_check = false};
      CAPTURE(name_of(algorithm), threads, expected);
      const double found = shown(model, optimum(model, options));
      CAPTURE(found);
      REQUIRE(std::abs(found - expected) < 1e-9);
    }
  }
}

class RandomMaze {
 public:
  enum class Kind { rubble, passages, thin_walls };

  RandomMaze(unsigned seed, Kind kind, int most)
      : random_(seed), pitch_(kind == Kind::thin_walls ? 2 : 1) {
    const auto side = [&] { return index(2 * below(most / 2) + 3); };
    const std::size_t height = side();
    rows_.assign(height, std::string(side(), '#'));
    if (kind != Kind::rubble) carve(1, 1);
    const int percent =
        kind == Kind::rubble ? 55 + below(46) : std::array{0, 3, 15, 80}.at(seed % 4);
    for_each_cell([&](int row, int col) {
      if ((kind == Kind::rubble || (row | col) % 2 == 1) && below(100) < percent)
        at(row, col) = ' ';
    });
    for (int goals = seed % 5 == 0 ? 3 : 1; goals >= 0; --goals) {
      Place place;
      do {
        place = {below(rows()), below(cols())};
      } while (pitch_ == 2 && (place.row & place.col) % 2 == 0);
      at(place.row, place.col) = goals == 0 ? 'S' : 'G';
      start_ = place;
    }
  }

  bool has_goal() const { return text().find('G') != std::string::npos; }

  std::string text() const {
    std::string all;
    for_each_cell([&](int row, int col) {
      const char c = rows_[index(row)][index(col)];
      const char thin = (row | col) % 2 == 0 ? '+' : c != '#' ? c : row % 2 == 0 ? '-' : '|';
      all += pitch_ == 2 ? thin : c == ' ' ? '.' : c;
      if (col == cols() - 1) all += '\n';
    });
    return all;
  }

  double nearest_goal(bool diagonal) const {
    Reference graph(number(rows(), 0));
    for_each_cell([&](int row, int col) {
      for (const int down : {-1, 0, 1}) {
        for (const int right : {-1, 0, 1}) {
          const bool slants = down != 0 && right != 0;
          if ((slants && !diagonal) || !is_clear(row, col, down, right)) continue;
          add_edge(number(row, col), number(row + pitch_ * down, col + pitch_ * right),
                   slants ? std::numbers::sqrt2 : 1, graph);
        }
      }
    });
    const auto found = distances(graph, number(start_.row, start_.col), diagonal);
    double nearest = unreachable;
    for_each_cell([&](int row, int col) {
      if (rows_[index(row)][index(col)] == 'G')
        nearest = std::min(nearest, found[number(row, col)]);
    });
    return nearest;
  }

 private:
  static std::size_t index(int value) { return static_cast<std::size_t>(value); }
  int below(int limit) { return static_cast<int>(random_() % index(limit)); }
  int rows() const { return static_cast<int>(rows_.size()); }
  int cols() const { return static_cast<int>(rows_[0].size()); }
  char& at(int row, int col) { return rows_[index(row)][index(col)]; }
  std::size_t number(int row, int col) const { return index(row * cols() + col); }
  bool is_inside(int row, int col) const {
    return row >= 0 && row < rows() && col >= 0 && col < cols();
  }

  void for_each_cell(const std::function<void(int, int)>& visit) const {
    for (int cell = 0; cell < rows() * cols(); ++cell) visit(cell / cols(), cell % cols());
  }

  /// Whether the rectangle that a move spans holds no wall; posts do not count.
  bool is_clear(int row, int col, int down, int right) const {
    for (int i = 0; i < (pitch_ + 1) * (pitch_ + 1); ++i) {
      const int r = row + i / (pitch_ + 1) * down;
      const int c = col + i % (pitch_ + 1) * right;
      if (!is_inside(r, c)) return false;
      if (rows_[index(r)][index(c)] == '#' && (pitch_ == 1 || (r | c) % 2 == 1)) return false;
    }
    return true;
  }

  void carve(int row, int col) {
    at(row, col) = ' ';
    const std::array<Place, 4> ways{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
    for (std::size_t i = 0, first = index(below(4)); i < 4; ++i) {
      const auto [down, right] = ways.at((first + i) % 4);
      if (!is_inside(row + 2 * down, col + 2 * right) || at(row + 2 * down, col + 2 * right) != '#')
        continue;
      at(row + down, col + right) = ' ';
      carve(row + 2 * down, col + 2 * right);
    }
  }

  std::mt19937 random_;
  int pitch_;
  std::vector<std::string> rows_;
  Place start_;
};

TEST_CASE("every search agrees with Boost.Graph on random mazes", "[maze]") {
  using Kind = RandomMaze::Kind;
  constexpr unsigned seeds = 60;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    for (const Kind kind : {Kind::rubble, Kind::passages, Kind::thin_walls}) {
      // Some are small enough for IDA*, and some are wider than a word of bits.
      const bool tiny = seed % 3 == 0;
      const RandomMaze maze(seed, kind, tiny ? 7 : seed % 10 == 1 ? 90 : 24);
      if (!maze.has_goal()) continue;
      for (const bool diagonal : {false, true}) {
        CAPTURE(seed, diagonal, maze.text());
        const ModelPtr model =
            model_of("maze", diagonal ? Settings{{"diagonal", ""}} : Settings{}, maze.text());
        require_every_search_finds(*model, maze.nearest_goal(diagonal), tiny);
      }
    }
  }
}

TEST_CASE("every search agrees with Boost.Graph on random graphs", "[graph]") {
  for (unsigned seed = 0; seed < 80; ++seed) {
    std::mt19937 random(seed);
    const bool weighted = seed % 2 == 1;
    const bool undirected = seed % 4 >= 2;
    const std::size_t nodes = 2 + random() % (seed < 72 ? 30 : 1000);
    const std::string prefix = seed % 3 == 0 ? "n" : "";
    Reference graph(nodes);
    std::string text;
    const auto join = [&](std::size_t from, std::size_t to) {
      const std::size_t quarters = random() % 4 == 0 ? 0 : random() % 40 * (seed % 5 == 0 ? 1 : 4);
      const double weight = static_cast<double>(quarters) / 4;
      add_edge(from, to, weight, graph);
      if (undirected) add_edge(to, from, weight, graph);
      text.append(prefix).append(std::to_string(from)).append(" ");
      text.append(prefix).append(std::to_string(to));
      if (weighted)
        text += ' ' + (seed % 5 == 0 ? std::to_string(weight) : std::to_string(quarters / 4));
      text += '\n';
    };
    join(0, 0);
    join(1, 1);
    for (std::size_t edges = random() % (3 * nodes); edges > 0; --edges) {
      const std::size_t from = random() % nodes;
      join(from, random() % nodes);
    }
    Settings settings{{"from", prefix + "0"}, {"to", prefix + "1"}};
    if (undirected) settings.emplace_back("undirected", "");
    CAPTURE(seed, text);
    const ModelPtr model = model_of("graph", settings, text);
    const auto expected = distances(graph, 0, weighted);
    require_every_search_finds(*model, expected[1], false);

    std::vector<double> found(nodes, unreachable);
    enumerate(*model, {}, [&](Keys batch, Cost distance) {
      for (std::size_t i = 0; i < batch.count; ++i) {
        found.at(std::stoul(model->position(batch[i])->name().substr(prefix.size()))) =
            shown(*model, distance);
      }
    });
    REQUIRE(found == expected);
  }
}

TEST_CASE("auto leaves A* for bit arrays, and sees a goal that is walled in", "[maze]") {
  constexpr std::size_t side = 400;
  std::mt19937 random(1);
  std::string text;
  for (std::size_t cell = 0; cell < side * side; ++cell) {
    const bool in_barrier = cell / side == side - 20 && cell % side > 5;
    const bool is_clearing = cell / side >= side - 3;
    text += in_barrier || (cell > 0 && !is_clearing && random() % 10 == 0) ? '#' : '.';
    if (cell % side == side - 1) text += '\n';
  }
  const Settings ends{{"from", "0,0"}, {"to", "399,399"}};
  const ModelPtr model = model_of("maze", ends, text);
  CHECK(find_path(*model).stats.algorithm == Algorithm::bidirectional);
  CHECK(optimum(*model) == optimum(*model, {.algorithm = Algorithm::astar}));

  text[text.size() - 3] = text[text.size() - 3 - side] = '#';
  const Solution none = find_path(*model_of("maze", ends, text));
  CHECK(none.status == Status::unsolvable);
  CHECK(none.stats.states < side * side / 20);
}

}  // namespace
}  // namespace fewest::test
