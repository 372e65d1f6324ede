#include "tests/support.hpp"

#include <fewest/textbook.hpp>

namespace fewest::test {

Instances instances_of(const Definition& puzzle, Settings settings, const std::string& input) {
  Request request = Request::for_options(puzzle.about.options);
  request.settings = std::move(settings);
  request.has_input = !input.empty();
  request.input = [&] { return Source::of("input", input); };
  request.file = read_file;
  return puzzle.read(request);
}

ModelPtr model_of(const std::string& name, Settings settings, const std::string& input) {
  return instances_of(find_puzzle(name), std::move(settings), input).at(0).make();
}

std::vector<Choice> choices_at(const Position& position) {
  std::vector<Choice> all;
  position.for_each_move([&](const LegalMove& move) { all.push_back(move.choice()); });
  return all;
}

Cost optimum(const Model& model, const Options& options) {
  const Solution solution = find_path(model, options);
  if (solution.status == Status::limit) throw Error("gave up: " + solution.reason);
  if (solution.status == Status::unsolvable) return -1;
  model.replay(solution.path);
  return solution.path.cost;
}

Textbook by_textbook(const Model& model) {
  Textbook found;
  for (TextbookSearch search(model); !search.queue.empty();) {
    const TextbookSearch::Waiting state = search.take();
    if (found.optimum < 0 && state.position->goal()) found.optimum = static_cast<Cost>(state.depth);
    found.layers.resize(state.depth + 1);
    ++found.layers.back();
    search.expand(state);
  }
  return found;
}

}  // namespace fewest::test
