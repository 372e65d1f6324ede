#include <fewest/solve.hpp>

#include "solver/runtime/budget.hpp"
#include "tests/solver/runtime/endless_tree.hpp"
#include "tests/support.hpp"

namespace fewest::test {
namespace {

TEST_CASE("a limit is never a proof") {
  const auto limit = [](const Options& options) {
    const auto result = solve(Tree{}, options);
    CHECK(result.status == Status::limit);
    return result.limit;
  };
  CHECK(limit({.max_depth = 5}) == Limit::depth);
  CHECK(limit({.max_states = 1000}) == Limit::states);
  CHECK(limit({.max_time = std::chrono::milliseconds(5)}) == Limit::time);
  CHECK(limit({.max_memory = 4 << 20}) == Limit::memory);
  std::stop_source stopper;
  CHECK(limit({.stop = stopper.get_token(),
               .on_progress = [&](const Stats&) { stopper.request_stop(); }}) == Limit::stopped);
}

TEST_CASE("the memory limit is for the search alone") {
  const std::vector<char> hosts_own(64 << 20, 'x');
  CHECK(explore(Tree{}, {.max_depth = 16, .max_memory = 16 << 20}).status == Status::explored);
  CHECK(hosts_own.back() == 'x');
}

TEST_CASE("a buffer gives back what it claimed, even after its search") {
  const Options options{.memory =
                            std::make_shared<MemoryBudget>(8 << 20, MemoryBudget::Covers::buffers)};
  Buffer<char> kept;
  const auto take = [&](Buffer<char>& buffer) {
    return !within_limits(options, [&] { buffer.resize(5 << 20); });
  };
  Buffer<char> other;
  CHECK(take(kept));
  CHECK(!take(other));
  kept = {};
  CHECK(take(other));
  CHECK(std::ranges::count(other, 0) == 5 << 20);
}

}  // namespace
}  // namespace fewest::test
