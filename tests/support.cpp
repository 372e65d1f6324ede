#include "tests/support.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include <fstream>
#include <set>
#include <sstream>

namespace fewest::test {

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "fewest-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw Error("cannot make a scratch folder");
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view contents) const {
  std::ofstream(path_ / name, std::ios::binary) << contents;
  return path_ / name;
}

std::string contents_of(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

std::string project_file(const std::string& name) { return FEWEST_SOURCE_DIR "/" + name; }
std::string program() { return FEWEST_PROGRAM; }

std::string Run::field(const std::string& path, std::size_t line) const {
  const boost::json::value result = boost::json::parse(split(out, "\n").at(line));
  boost::json::error_code failure;
  const boost::json::value* value = result.find_pointer(path, failure);
  if (value == nullptr) return "absent";
  return value->is_string() ? std::string(value->as_string()) : boost::json::serialize(*value);
}

Run run_process(const Words& command, std::string_view input) {
  const Scratch folder;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, folder.write("in", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, folder.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, 2, folder.write("err", "").c_str(), O_WRONLY, 0);
  Words words = command;
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  int status = 0;
  const bool ran =
      posix_spawnp(&child, pointers[0], &files, nullptr, pointers.data(), environ) == 0 &&
      waitpid(child, &status, 0) == child;
  posix_spawn_file_actions_destroy(&files);
  if (!ran) throw Error("cannot run " + command[0]);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          contents_of(folder / "out"), contents_of(folder / "err")};
}

Run run(Words arguments, std::string_view input) {
  arguments.insert(arguments.begin(), program());
  return run_process(arguments, input);
}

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
