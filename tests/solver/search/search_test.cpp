// A search that is stopped, anywhere and in any way, claims only what is true.
#include <fewest/insight.hpp>

#include "tests/solver/random_graph.hpp"
#include "tests/solver/searching.hpp"
#include "tests/support.hpp"

#include <thread>

namespace fewest::test {
namespace {

/// Calls `trip` whenever the search asks it anything.
struct Tripwire : InformedWalk {
  std::function<void()> trip;

  bool goal(State node) const { return trip(), InformedWalk::goal(node); }
  void successors(State node, auto& emit) const { trip(), InformedWalk::successors(node, emit); }
  void predecessors(State node, auto& emit) const {
    trip(), InformedWalk::predecessors(node, emit);
  }
};

void check_claim(const Solution& found, Cost best) {
  CAPTURE(found.reason, best);
  if (found.status != Status::limit) {
    REQUIRE((found.status == Status::solved ? found.path.cost : -1) == best);
  } else if (best >= 0) {
    REQUIRE(found.stats.depth < static_cast<double>(best));
    REQUIRE(found.lower_bound <= best);
  }
}

std::vector<Algorithm> algorithms_for(const RandomGraph& graph) {
  std::vector<Algorithm> all(every_algorithm.begin(), every_algorithm.end());
  std::erase_if(all, [&](Algorithm one) {
    return graph.shape.max_cost > 0 && (one == Algorithm::bfs || one == Algorithm::bidirectional);
  });
  return all;
}

RandomGraph small_graph(std::uint32_t seed) {
  return {{.nodes = 3 + seed * 2,
           .degree = 2,
           .reach = 6,
           .reversible = seed % 3 == 0,
           .max_cost = seed % 2 == 0 ? 0 : 3},
          seed};
}

TEST_CASE("a limit at every point leaves a true claim") {
  for (std::uint32_t seed = 0; seed < 14; ++seed) {
    const RandomGraph graph = small_graph(seed);
    int calls_left = 0;
    const ModelPtr model = adapt(Tripwire{{{&graph}}, [&] {
                                            if (--calls_left == 0) throw LimitReached(Limit::time);
                                          }});
    for (const Algorithm algorithm : algorithms_for(graph)) {
      for (const bool counts : {false, true}) {
        for (int point = 1; point < 300 && calls_left <= 0; ++point) {
          CAPTURE(seed, name_of(algorithm), counts, point);
          Options options{.algorithm = algorithm, .threads = 1, .self_check = false};
          const auto search = [&] {
            return counts ? Solution(count_solutions(*model, options)) : find_path(*model, options);
          };
          calls_left = -1;
          options.max_states = point;
          check_claim(search(), graph.optimum());
          options.max_states.reset();
          calls_left = point;
          check_claim(search(), graph.optimum());
        }
        calls_left = 0;
      }
    }
  }
}

struct Chain {
  using State = int;
  std::shared_ptr<bool> has_seen_goal = std::make_shared<bool>();
  State start() const { return 0; }
  bool goal(State n) const { return *has_seen_goal |= n == 400, n == 400; }
  void successors(State n, auto& emit) const {
    if (std::exchange(*has_seen_goal, false))
      std::this_thread::sleep_for(std::chrono::milliseconds(350));
    emit('a', n + 2);
    emit('b', n + 1);
  }
};

TEST_CASE("a time limit that strikes in the trace back does not cost the answer") {
  CHECK(optimum(*adapt(Chain{}),
                {.max_time = std::chrono::milliseconds(300), .self_check = false}) == 200);
}

TEST_CASE("step by step, the bound only rises, and the answer is the same") {
  const ModelPtr board = model_of("tiles", {}, "8 6 7\n2 5 4\n3 0 1");
  for (const Algorithm algorithm : every_algorithm) {
    CAPTURE(name_of(algorithm));
    const Options options{.algorithm = algorithm, .self_check = false};
    Search search(*board, options);
    int steps = 0;
    for (Cost bound = 0; search.step(); ++steps) {
      REQUIRE(search.solution().limit == Limit::none);
      REQUIRE(std::exchange(bound, search.solution().lower_bound) <= search.solution().lower_bound);
      REQUIRE(bound <= 31);
    }
    CHECK(steps > 0);
    CHECK(search.solution().lower_bound == 31);
    CHECK(board->replay(search.solution().path).text == moves_of(*board, options));
    CHECK(!search.step());
  }
}

TEST_CASE("a search that is stopped keeps its bound") {
  std::stop_source stopper;
  Search search(*model_of("hanoi", {{"pegs", "4"}, {"discs", "12"}}),
                {.stop = stopper.get_token()});
  while (search.solution().lower_bound < 20) REQUIRE(search.step());
  stopper.request_stop();
  CHECK(!search.advance_for(std::chrono::hours(1)));
  CHECK(search.solution().limit == Limit::stopped);
  CHECK(search.solution().lower_bound >= 20);
}

}  // namespace
}  // namespace fewest::test
