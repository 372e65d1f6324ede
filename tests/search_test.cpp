// Every store, search and thread count against plain methods and published counts.
#include <fewest/check.hpp>

#include "tests/random_graph.hpp"
#include "tests/support.hpp"

#include <numeric>

namespace fewest::test {
namespace {

using Layers = std::vector<std::uint64_t>;
constexpr std::array every_algorithm{Algorithm::automatic,     Algorithm::bfs,
                                     Algorithm::bidirectional, Algorithm::dijkstra,
                                     Algorithm::astar,         Algorithm::idastar};

ModelPtr bare(const RandomGraph& graph) {
  return graph.shape.key_bits <= 64 ? adapt(BareWalk<1>{&graph})
                                    : adapt(BareWalk<max_key_words>{&graph});
}

std::string moves_of(const Model& model, const Options& options) {
  const Solution solution = find_path(model, options);
  return solution.status == Status::solved ? model.replay(solution.path).text
                                           : name_of(solution.status);
}

void check_every_store(const RandomGraph& graph, const Model& model) {
  const Options plain{
      .algorithm = Algorithm::bfs, .visited = Visited::hash, .threads = 1, .self_check = false};
  const std::string moves = moves_of(model, plain);
  CHECK(optimum(model, plain) == graph.optimum());
  CHECK(enumerate(model, plain).layers == graph.layers());
  for (const Visited visited : {Visited::automatic, Visited::hash}) {
    const Options options{
        .algorithm = Algorithm::bfs, .visited = visited, .threads = 3, .self_check = false};
    CHECK(enumerate(model, options).layers == graph.layers());
    CHECK(moves_of(model, options) == moves);
  }
}

struct Escape {
  using State = Word;
  Word far;
  State start() const { return 1; }
  bool goal(State n) const { return n == far + 2; }
  void successors(State n, auto& emit) const {
    if (n < 1 << 16) emit('l', 2 * n), emit('r', 2 * n + 1);
    if (n == 100'000) emit('j', far);
    if (n == far || n == far + 1) emit('s', n + 1);
  }
};

}  // namespace

TEST_CASE("every store builds the true layers and the same path", "[search]") {
  std::uint64_t seed = 0;
  for (const bool reversible : {false, true}) {
    for (GraphShape shape :
         std::vector<GraphShape>{{.nodes = 1},
                                 {.nodes = 50, .degree = 1},
                                 {.nodes = 60'000},
                                 {.nodes = 60'000, .scattered = false},
                                 {.nodes = 50'000, .reach = 5, .scattered = false},
                                 {.nodes = 50'000, .scattered = false, .dense = true},
                                 {.nodes = 4'000, .degree = 40, .key_bits = 21},
                                 {.nodes = 30'000, .key_bits = 100},
                                 {.nodes = 3'000, .key_bits = 4096}}) {
      shape.reversible = reversible;
      const RandomGraph graph(shape, ++seed);
      INFO("seed " << seed);
      check_every_store(graph, *bare(graph));
    }
    const RandomGraph graph({.nodes = 50'000, .reversible = reversible, .dense = true}, ++seed);
    check_every_store(graph, *adapt(InformedWalk{{&graph}}));
  }
}

TEST_CASE("keys that seemed small may turn out large", "[search]") {
  for (const Word far : {Word{1} << 23, Word{1} << 40, ~Word{0} - 2}) {
    const ModelPtr model = adapt(Escape{far});
    CHECK(optimum(*model) == 19);
    CHECK(enumerate(*model).layers == enumerate(*model, {.visited = Visited::hash}).layers);
  }
}

TEST_CASE("all searches agree on random graphs, with and without costs", "[search]") {
  for (std::uint32_t seed = 0; seed < 120; ++seed) {
    const RandomGraph graph({.nodes = 2 + seed % 40,
                             .degree = 1 + seed % 2,
                             .reversible = seed % 3 == 0,
                             .max_cost = seed % 4 < 2 ? 0 : 4},
                            seed);
    const ModelPtr model = adapt(InformedWalk{{&graph}});
    INFO("seed " << seed);
    CHECK(check(*model).faults.empty());
    CHECK(enumerate(*model).layers == graph.layers());
    for (const Algorithm algorithm : every_algorithm) {
      INFO(name_of(algorithm));
      if (graph.shape.max_cost > 0 &&
          (algorithm == Algorithm::bfs || algorithm == Algorithm::bidirectional)) {
        CHECK_THROWS_AS(find_path(*model, {.algorithm = algorithm}), Error);
        continue;
      }
      CHECK(optimum(*model, {.algorithm = algorithm, .self_check = false}) == graph.optimum());
      if (graph.optimum() <= 0) continue;
      const auto within = [&](Cost most) {
        return find_path(*model, {.algorithm = algorithm,
                                  .max_depth = static_cast<double>(most),
                                  .self_check = false})
            .status;
      };
      CHECK(within(graph.optimum()) == Status::solved);
      CHECK(within(graph.optimum() - 1) == Status::limit);
    }
  }
}

TEST_CASE("all searches agree on shuffled tiles and pancakes", "[search]") {
  std::mt19937 random(7);
  for (int round = 0; round < 12; ++round) {
    const bool tiles = round % 2 == 0;
    std::vector<int> numbers(tiles ? 8 : 7);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::shuffle(numbers.begin(), numbers.end(), random);
    std::string board;
    for (const int number : numbers) board += std::to_string(number) + ' ';
    const ModelPtr model =
        tiles ? model_of("tiles", {{"size", "2x4"}}, board) : model_of("pancake", {}, board);
    INFO(board);
    const Cost wanted = optimum(*model, {.algorithm = Algorithm::bfs, .self_check = false});
    for (const Algorithm algorithm : every_algorithm) {
      CHECK(optimum(*model, {.algorithm = algorithm, .self_check = false}) == wanted);
    }
  }
}

TEST_CASE("pattern databases never overestimate, and do not change the moves", "[search]") {
  const Settings middle{{"goal", "1 2 3/4 0 5/6 7 8"}};
  for (const ModelPtr& model :
       {model_of("tiles", {{"size", "2x4"}}), model_of("tiles", middle, "123\n405\n678"),
        model_of("tiles", {{"size", "4x4"}}), model_of("tiles", {{"size", "5x5"}})}) {
    CHECK(check(*model, {.max_states = sanitized ? 1'000 : 25'000}).faults.empty());
  }
  // The twelfth of Korf's hundred.
  const ModelPtr board =
      model_of("tiles", {{"goal", "blank-first"}}, "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15");
  const std::string moves = moves_of(*board, {.threads = 1, .self_check = false});
  CHECK(moves.size() == 45);
  const Options sharing{.threads = 3, .self_check = false, .patterns = make_pattern_cache()};
  for (int round = 0; round < 2; ++round) CHECK(moves_of(*board, sharing) == moves);
}

TEST_CASE("layers match the published counts", "[search]") {
  const auto layers = [](std::string_view name, Settings settings,
                         std::optional<double> depth = {}) {
    return enumerate(*model_of(name, std::move(settings)),
                     {.max_depth = depth, .self_check = false})
        .layers;
  };
  // OEIS A089473, A089484 and A092113.
  const Layers eight = layers("tiles", {{"size", "3x3"}});
  CHECK(eight.size() == 32);
  CHECK(eight[24] == 24'047);
  CHECK(std::reduce(eight.begin(), eight.end()) == 181'440);
  CHECK(layers("tiles", {{"size", "4x4"}}, 12) ==
        Layers{1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808});
  CHECK(layers("pancake", {{"size", "8"}}) ==
        Layers{1, 7, 42, 251, 1191, 4281, 10561, 15011, 8520, 455});
  CHECK(layers("tiles", {{"size", "6x6"}}, 8) == Layers{1, 2, 4, 10, 26, 66, 171, 440, 1112});
  CHECK(layers("tiles", {{"size", "20x20"}}, 4) == Layers{1, 2, 4, 10, 26});
  CHECK(layers("pancake", {{"size", "20"}}, 2) == Layers{1, 19, 342});
  // Frame-Stewart numbers.
  CHECK(optimum(*model_of("hanoi", {{"discs", "9"}})) == 511);
  CHECK(optimum(*model_of("hanoi", {{"pegs", "4"}, {"discs", "8"}})) == 33);
  CHECK(optimum(*model_of("hanoi", {{"pegs", "5"}, {"discs", "6"}})) == 15);
}

TEST_CASE("groups change no layer and no answer", "[search]") {
  std::mt19937 random(3);
  for (int round = 0; round < 40; ++round) {
    const unsigned count = 1 + random() % 60;
    std::string input = std::to_string(count) + '\n';
    for (unsigned stone = 0; stone < count; ++stone)
      input += std::to_string(2 + random() % 7) + ' ';
    input += std::to_string(1 + random() % count) + ' ' + std::to_string(1 + random() % count);
    const ModelPtr model = model_of("stones", {}, input);
    INFO(input);
    CHECK(enumerate(*model).layers == plain_layers(*model));
    CHECK(optimum(*model) == optimum(*model, {.algorithm = Algorithm::dijkstra}));
  }
}

TEST_CASE("every built-in puzzle conforms, and its printed moves read back", "[search]") {
  for (const Registration* entry = Registration::first; entry != nullptr; entry = entry->next) {
    INFO(entry->name);
    const Definition puzzle = entry->define();
    CHECK(!puzzle.about.summary.empty());
    const ModelPtr model =
        instances_of(puzzle, puzzle.about.example_settings, puzzle.about.example).at(0).make();
    CHECK(check(*model, {.max_states = sanitized ? 200 : 3'000}).faults == Words{});
    const Run solved = run({"solve", entry->name, "--example", "--format", "moves"});
    REQUIRE(solved.exit == 0);
    CHECK(run({"verify", entry->name, "--example", "--moves", solved.out}).exit == 0);
  }
}

}  // namespace fewest::test
