#include "cli/compiler.hpp"

#include <fewest/version.hpp>

#include "cli/input.hpp"
#include "cli/output.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/container_hash/hash.hpp>

#include <fstream>

namespace fewest::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::pair<std::string_view, std::string_view> public_headers[] = {

#include "public_headers.inc"
};

std::string environment(const char* name, const std::string& fallback = "") {
  const char* value = std::getenv(name);
  return value != nullptr && !trim(value).empty() ? value : fallback;
}

fs::path cache_folder() {
  const std::string home = environment("HOME");
  const fs::path cache = environment("XDG_CACHE_HOME", home.empty() ? "" : home + "/.cache");
  if (cache.empty()) throw Error("set HOME or XDG_CACHE_HOME: a compiled puzzle is kept there");
  return fs::absolute(cache / "fewest");
}

/// The words go to the compiler as they are, never through a shell.
std::vector<std::string> compiler_command(const fs::path& source) {
  std::string settings =
      environment("CXX", "c++") + " -std=c++20 -O2 -fPIC -shared -pipe " + "-fvisibility=hidden ";
#ifdef __x86_64__
  // Naming the level, rather than `native`, keeps a cache that several machines share right.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    settings += "-mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt ";
  }
#endif
  settings += environment("CXXFLAGS");
  const std::vector<std::string_view> words = split(settings);
  std::vector<std::string> command(words.begin(), words.end());
  command.insert(command.end(), {"-x", "c++", fs::absolute(source).string()});
  return command;
}

/// Where fewest's headers have said what a puzzle lacks, the rest is only the way to that line.
std::string essence_of(const Source& log) {
  std::string advice;
  for (const std::string_view line : log.lines()) {
    const std::size_t at = line.find(": fewest: ");
    if (at != std::string_view::npos && line.find("error") < at)
      advice.append("\n  ").append(line.substr(at + 10));
  }
  return advice.empty() ? '\n' + std::string(trim_end(log.text)) : advice;
}

bool run(std::vector<std::string> command, const fs::path& log) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  pid_t child = 0;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   0666);
  const int failure = posix_spawnp(&child, words[0], &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) {
    throw Error("cannot run the compiler " + quote(command[0]) + ": " +
                std::generic_category().message(failure) + "; install g++ or set CXX");
  }
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

CachedBuild::CachedBuild(const std::string& source_path) : source_path_(source_path) {
  read_source(source_path);  // says so if it cannot be read
  std::vector<std::string> command = compiler_command(source_path);
  std::size_t key = boost::hash_value(command);
  boost::hash_combine(key, public_headers);
  folder_ = cache_folder() / fmt::format("{}-{:016x}", version, key);
  fs::create_directories(folder_);

  const int folder = open(folder_.c_str(), O_RDONLY | O_CLOEXEC);
  lock_ = {nullptr, [folder](void*) { close(folder); }};
  if (flock(folder, LOCK_EX) != 0) throw Error(folder_.string() + ": cannot lock this folder");
  if (!is_current()) compile(std::move(command));
}

/// The files that the compiler read, from the rule that it wrote for `make`.
std::vector<std::string> CachedBuild::dependencies() const {
  const Source rule = read_source(folder_ / "puzzle.d");
  const std::string_view text = rule.text.substr(rule.text.find(':') + 1);
  std::vector<std::string> files(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view pair = text.substr(i, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      files.back() += text[++i];
    } else if (text[i] == ' ' || text[i] == '\n' || pair == "\\\n") {
      files.emplace_back();
    } else {
      files.back() += text[i];
    }
  }
  std::erase_if(files, [&](const std::string& file) {
    return file.empty() || file.starts_with(folder_.string());
  });
  return files;
}

/// Reads the sources, and returns their checksum; or nothing, if one of them has gone.
std::string CachedBuild::stamp() {
  sources_.clear();
  for (const std::string& file : dependencies()) {
    if (!fs::exists(file)) return "";
    sources_.append(read_source(file).text).push_back('\0');
  }
  return std::to_string(std::hash<std::string>{}(sources_));
}

bool CachedBuild::is_current() {
  std::string stored;
  return std::ifstream(folder_ / "stamp") >> stored && fs::exists(library()) && stored == stamp();
}

void CachedBuild::compile(std::vector<std::string> command) {
  fs::remove(folder_ / "stamp");
  fs::remove(library());  // a running search may have it loaded
  for (const auto& [name, text] : public_headers) {
    fs::create_directories((folder_ / name).parent_path());
    write_file(folder_ / name, text);
  }
  const fs::file_time_type began = fs::file_time_type::clock::now();
  show_status("compiling " + source_path_);
  command.insert(command.end(), {"-I", folder_, "-MMD", "-MT", "puzzle", "-MF",
                                 folder_ / "puzzle.d", "-o", library()});
  const bool compiled = run(std::move(command), folder_ / "log");
  show_status("");
  fs::remove_all(folder_ / "fewest");
  const Source log = read_source(folder_ / "log");
  if (!compiled) throw Error(source_path_ + ": this puzzle does not compile:" + essence_of(log));
  if (!log.text.empty()) Output().message(trim_end(log.text));

  const std::string checksum = stamp();
  const bool edited_meanwhile = std::ranges::any_of(dependencies(), [&](const std::string& file) {
    std::error_code gone;
    const fs::file_time_type written = fs::last_write_time(file, gone);
    return written > began && written <= fs::file_time_type::clock::now();
  });
  if (!edited_meanwhile) write_file(folder_ / "stamp", checksum);
}

}  // namespace fewest::cli
