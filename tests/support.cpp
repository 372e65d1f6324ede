#include "tests/support.hpp"

#include <set>

namespace fewest::test {

Definition built_in(std::string_view name) {
  for (const Registration* entry = Registration::first; entry != nullptr; entry = entry->next) {
    if (entry->name == name) return entry->define();
  }
  throw Error("there is no puzzle called " + quote(name));
}

Instances instances_of(const Definition& puzzle, Settings settings, const std::string& input) {
  Request request;
  request.settings = std::move(settings);
  for (const Option& option : puzzle.about.options)
    request.defaults.emplace_back(option.name, option.fallback);
  request.has_input = !input.empty();
  request.input = [&] { return Source::of("input", input); };
  request.file = [](const std::string& path) { return Source::of(path, contents_of(path)); };
  return puzzle.read(request);
}

ModelPtr model_of(std::string_view name, Settings settings, const std::string& input) {
  return instances_of(built_in(name), std::move(settings), input).at(0).make();
}

Cost optimum(const Model& model, const Options& options) {
  const Solution solution = find_path(model, options);
  if (solution.status == Status::limit) throw Error("gave up: " + solution.reason);
  if (solution.status == Status::unsolvable) return -1;
  model.replay(solution.path);
  return solution.path.cost;
}

std::vector<std::uint64_t> plain_layers(const Model& model) {
  std::set<std::vector<Word>> seen;
  std::vector<std::uint64_t> sizes;
  Edges unused;
  for (std::vector<PositionPtr> candidates = model.starts(); !candidates.empty();) {
    const std::size_t before = seen.size();
    for (const PositionPtr& position : std::exchange(candidates, {})) {
      KeyList key;
      position->key(key);
      if (seen.emplace(key.begin(), key.end()).second) position->edges(unused, &candidates);
    }
    if (seen.size() > before) sizes.push_back(seen.size() - before);
  }
  return sizes;
}

}  // namespace fewest::test
