// From a puzzle's name, input and settings to its instances.
#include <fewest/load.hpp>

namespace fewest {
namespace {

Request request_for(const Definition& puzzle, const Settings& settings) {
  const std::vector<Option>& options = puzzle.about.options;
  Request request = Request::for_options(options);
  for (const auto& [name, value] : settings) {
    const Option* option = find_option(options, name);
    if (option == nullptr) {
      std::vector<std::string_view> names;
      for (const Option& known : options) names.emplace_back(known.name);
      throw Error(puzzle.name + " has no option " + quote(name) + did_you_mean(name, names));
    }
    if (!option->argument.empty() || value != "false") request.set(option->name, value);
  }
  return request;
}

}  // namespace

Instances load_all(const std::string& name_or_path, std::string input, const Settings& settings,
                   bool needs_goal) {
  const Definition puzzle = find_puzzle(name_or_path);
  const Source source = Source::of("input", std::move(input)).as_text();
  Request request = request_for(puzzle, settings);
  request.needs_goal = needs_goal;
  request.has_input = !source.text.empty();
  request.file = read_file;
  bool was_read = false;
  request.input = [&]() -> const Source& {
    if (!request.has_input) throw Error(puzzle.name + " needs input");
    was_read = true;
    return source;
  };
  Instances instances = puzzle.read(request);
  if (request.has_input && !was_read) throw Error(puzzle.name + " takes no input");
  if (instances.empty()) throw InputError(source.name, 1, "there is nothing here to solve");
  return instances;
}

ModelPtr load(const std::string& name_or_path, std::string input, const Settings& settings) {
  const Instances instances = load_all(name_or_path, std::move(input), settings);
  if (instances.size() > 1) {
    throw Error("the input holds " + std::to_string(instances.size()) +
                " instances; load_all takes them all");
  }
  return instances.front().make();
}

}  // namespace fewest
