#include "tests/process.hpp"

#include <fewest/text.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include <csignal>
#include <fstream>

namespace fewest::test {

Words words(std::string_view line) {
  const std::vector<std::string_view> parts = split(line);
  return {parts.begin(), parts.end()};
}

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

std::string contents_of(const std::string& path, std::size_t max_bytes) {
  std::error_code absent;
  const std::size_t size = std::filesystem::file_size(path, absent);
  std::string contents(absent ? 0 : std::min(size, max_bytes), '\0');
  std::ifstream(path, std::ios::binary).read(contents.data(), std::ssize(contents));
  return contents;
}

std::string project_file(const std::string& name) { return FEWEST_SOURCE_DIR "/" + name; }
std::string program() { return FEWEST_PROGRAM; }

std::string Run::field(const std::string& path, std::size_t line) const {
  const boost::json::value result = boost::json::parse(split(out, "\n").at(line));
  boost::system::error_code failure;
  const boost::json::value* value = result.find_pointer(path, failure);
  if (value == nullptr) return "absent";
  return value->is_string() ? std::string(value->as_string()) : boost::json::serialize(*value);
}

Process::Process(Words command, std::string_view input) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, folder_.write("in", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, folder_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, 2, folder_.write("err", "").c_str(), O_WRONLY, 0);
  std::vector<char*> argv(command.size() + 1);
  std::ranges::transform(command, argv.begin(), [](std::string& word) { return word.data(); });
  began_ = std::chrono::steady_clock::now();
  const int failure = posix_spawnp(&id_, argv[0], &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) throw Error("cannot run " + command[0]);
}

void Process::send(int signal) const { kill(id_, signal); }

Run Process::finish(std::size_t max_bytes) {
  int status = 0;
  rusage usage{};
  if (wait4(id_, &status, 0, &usage) != id_) throw Error("a process was lost");
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began_;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          contents_of(folder_ / "out", max_bytes), contents_of(folder_ / "err", max_bytes),
          taken.count(), static_cast<std::uint64_t>(usage.ru_maxrss) * 1024};
}

Run run_process(const Words& command, std::string_view input) {
  return Process(command, input).finish();
}

Run run(Words arguments, std::string_view input) {
  arguments.insert(arguments.begin(), program());
  return run_process(arguments, input);
}

}  // namespace fewest::test
