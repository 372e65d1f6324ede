// `--trace`: the textbook search, state by state.
#include <fewest/textbook.hpp>

#include "cli/batch.hpp"

namespace fewest::cli {
namespace {

constexpr std::size_t max_steps = 1000;
constexpr std::size_t max_names = 12;

std::string names_from(std::size_t first, const TextbookSearch& search) {
  std::string text;
  for (std::size_t i = first; i < search.queue.size(); ++i) {
    if (i - first == max_names) return fmt::format("{}and {} more", text, search.queue.size() - i);
    text += '[' + search.queue[i].position->name() + "] ";
  }
  return text.empty() ? "nothing" : std::string(trim_end(text));
}

void trace(const Model& model, Until until, double max_depth, Visitor<std::string> print) {
  TextbookSearch search(model);
  for (std::size_t step = 1; !search.queue.empty(); ++step) {
    if (step > max_steps) {
      print(fmt::format("The trace ends after {} states; the search goes on.", max_steps));
      return;
    }
    const TextbookSearch::Waiting state = search.take();
    const bool is_goal = state.position->goal();
    print(fmt::format("take [{}] at depth {}{}", state.position->name(), state.depth,
                      is_goal ? ": a goal" : ""));
    if (until == Until::goal && is_goal) return;
    const std::size_t waiting = search.queue.size();
    const bool goes_on = static_cast<double>(state.depth) < max_depth;
    if (goes_on) search.expand(state);
    print("  adds   " + (goes_on ? names_from(waiting, search) : "nothing, at the depth limit"));
    print("  queue  " + names_from(0, search));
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
  const auto print = [&](const std::string& line) {
    if (task.job.format() == Format::text) {
      task.out.print("{}\n", printable(line));
    } else {
      task.out.message(line);
    }
  };
  hold_to_limits(task.options,
                 [&] { trace(model, until, task.options.max_depth.value_or(max_steps), print); });
}

}  // namespace fewest::cli
