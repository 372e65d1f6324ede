#include "cli/trace.hpp"

#include <deque>
#include <set>

namespace fewest::cli {
namespace {

constexpr std::size_t max_steps = 1000;
constexpr std::size_t max_names = 12;

struct Waiting {
  PositionPtr position;
  int depth;
};
using Queue = std::deque<Waiting>;

std::string names(const Queue& queue, std::size_t first) {
  std::string text;
  for (std::size_t i = first; i < queue.size(); ++i) {
    if (i - first == max_names) return fmt::format("{}and {} more", text, queue.size() - i);
    text += '[' + queue[i].position->name() + "] ";
  }
  return text.empty() ? "nothing" : std::string(trim_end(text));
}

void trace(const Model& model, Until until, double max_depth, Visitor<std::string> print) {
  Queue queue;
  std::set<std::vector<Word>> seen;
  const auto offer = [&](const PositionPtr& position, int depth) {
    KeyList key;
    position->key(key);
    if (seen.emplace(key.begin(), key.end()).second) queue.push_back({position, depth});
  };
  for (const PositionPtr& start : model.starts()) offer(start, 0);
  for (std::size_t step = 1; !queue.empty(); ++step) {
    if (step > max_steps) {
      print(fmt::format("The trace ends after {} states; the search goes on.", max_steps));
      return;
    }
    const auto [position, depth] = std::move(queue.front());
    queue.pop_front();
    print(fmt::format("take [{}] at depth {}{}", position->name(), depth,
                      position->goal() ? ": a goal" : ""));
    if (until == Until::goal && position->goal()) return;
    const std::size_t waiting = queue.size();
    std::vector<PositionPtr> successors;
    Edges unused;
    if (depth < max_depth) position->edges(unused, &successors);
    for (const PositionPtr& next : successors) offer(next, depth + 1);
    print("  adds   " +
          (depth < max_depth ? names(queue, waiting) : "nothing, at the depth limit"));
    print("  queue  " + names(queue, 0));
  }
}

}  // namespace

void trace_if_asked(Task& task, const Model& model, Until until) {
  if (!task.job.general().given("trace")) return;
  Algorithm& algorithm = task.options.algorithm;
  if (model.space().traits().has_costs) {
    throw Error("--trace shows breadth-first search, which cannot minimise these moves' costs");
  }
  if (algorithm != Algorithm::automatic && algorithm != Algorithm::bfs) {
    throw Error(fmt::format("--trace shows breadth-first search, not {}", name_of(algorithm)));
  }
  algorithm = Algorithm::bfs;
  trace(model, until, task.options.max_depth.value_or(max_steps), [&](const std::string& line) {
    if (task.job.format() == Format::text) {
      task.out.print("{}\n", printable(line));
    } else {
      task.out.message(line);
    }
  });
}

}  // namespace fewest::cli
