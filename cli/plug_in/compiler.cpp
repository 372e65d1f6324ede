// Builds a puzzle's source into a shared library, once: the result is kept in the user's cache.
#include <fewest/cpu.hpp>
#include <fewest/version.hpp>

#include "cli/output/output.hpp"
#include "cli/plug_in/plug_in.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/container_hash/hash.hpp>

namespace fewest::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::pair<const char*, const char*> public_headers[] = {
#include "public_headers.inc"
};

std::string environment(const char* name, const std::string& fallback = "") {
  const char* value = std::getenv(name);
  return value != nullptr && !trim(value).empty() ? value : fallback;
}

/// The words go to the compiler as they are, never through a shell.
std::vector<std::string> compiler_command(const fs::path& source) {
  std::string settings =
      environment("CXX", "c++") + " -std=c++23 -O3 -fPIC -shared -pipe -fvisibility=hidden ";
  // Naming the level, rather than `native`, keeps a cache that several machines share right.
  if (cpu_level >= CpuLevel::avx2) settings += "-mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt ";
  settings += environment("CXXFLAGS");
  const std::vector<std::string_view> words = split(settings);
  std::vector<std::string> command(words.begin(), words.end());
  command.insert(command.end(), {"-x", "c++", fs::absolute(source).string()});
  return command;
}

/// Whether a header comes with the compiler or the system, and so says nothing about a puzzle.
bool is_the_systems(std::string_view header) {
  return header.starts_with("/usr/include/") || header.starts_with("/usr/lib") ||
         std::ranges::any_of(std::array{"/include/c++/", "/lib/gcc/", "/lib/clang/", "/sysroot/"},
                             [&](const char* folder) { return header.contains(folder); });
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

bool run_compiler(std::vector<std::string> command, const fs::path& log) {
  std::vector<char*> words;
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

/// While it lives, no other process changes the library.
class CachedBuild {
 public:
  explicit CachedBuild(const std::string& source_path) : source_path_(source_path) {
    read_file(source_path);  // says so if it cannot be read
    const std::vector<std::string> command = compiler_command(source_path);
    std::size_t key = boost::hash_value(command);
    for (const auto& [name, text] : public_headers)
      boost::hash_combine(key, std::pair<std::string_view, std::string_view>(name, text));
    for (const char* search_path : {"CPATH", "CPLUS_INCLUDE_PATH"})
      boost::hash_combine(key, environment(search_path));
    if (cache_folder().empty())
      throw Error("set HOME or XDG_CACHE_HOME: a compiled puzzle is kept there");
    folder_ = cache_folder() / fmt::format("{}-{:016x}", version, key);
    fs::create_directories(folder_);

    // Only a lock on a file that is open for writing reaches across NFS.
    const int file = open((folder_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    lock_ = {nullptr, [file](void*) { close(file); }};
    if (flock(file, LOCK_EX) != 0) throw Error(folder_.string() + ": cannot lock this folder");
    if (!is_current()) compile(command);
  }

  FoundPuzzle load() const {
    return {open_library(library(), source_path_, sources_), true, build_};
  }

 private:
  fs::path library() const { return folder_ / "puzzle.so"; }

  bool is_current() {
    return fs::exists(folder_ / "stamp") && fs::exists(library()) &&
           read_file(folder_ / "stamp").text == stamp();
  }

  void compile(std::vector<std::string> command) {
    fs::remove(folder_ / "stamp");
    fs::remove(library());  // a running search may have it loaded
    for (const auto& [name, text] : public_headers) {
      fs::create_directories((folder_ / name).parent_path());
      write_file(folder_ / name, text);
    }
    const fs::file_time_type began = fs::file_time_type::clock::now();
    show_status("compiling " + source_path_);
    command.insert(command.end(), {"-I", folder_, "-MD", "-MT", "puzzle", "-MF",
                                   folder_ / "puzzle.d", "-o", library()});
    const bool compiled = run_compiler(std::move(command), folder_ / "log");
    show_status("");
    fs::remove_all(folder_ / "fewest");
    const Source log = read_file(folder_ / "log");
    if (!compiled) throw Error(source_path_ + ": this puzzle does not compile:" + essence_of(log));
    if (!log.text.empty()) Output().message(trim_end(log.text));

    const std::string checksum = stamp();
    const bool edited_meanwhile = std::ranges::any_of(dependencies(), [&](const std::string& file) {
      std::error_code gone;
      const fs::file_time_type written = fs::last_write_time(file, gone);
      return written > began && written <= fs::file_time_type::clock::now();
    });
    if (!edited_meanwhile && !checksum.empty()) write_file(folder_ / "stamp", checksum);
  }

  /// The files that the compiler read, from the rule that it wrote for `make`.
  std::vector<std::string> dependencies() const {
    const Source rule = read_file(folder_ / "puzzle.d");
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

  /// Reads the sources, and returns their checksum; or nothing, if one of them has gone. The
  /// system's hundreds of headers go by their sizes and times.
  std::string stamp() {
    sources_.clear();
    build_ = "built with";
    const std::string flags = environment("CXX") + ' ' + environment("CXXFLAGS");
    const std::string search_path = environment("CPLUS_INCLUDE_PATH");
    std::vector<std::string_view> shared_folders = split(search_path, ":");
    shared_folders.emplace_back("/usr/local/include");
    for (std::string_view before; const std::string_view flag : split(flags)) {
      const bool defines =
          flag.starts_with("-D") || flag.starts_with("-U") || before == "-D" || before == "-U";
      if (defines) build_.append(" ").append(flag);
      if (before == "-isystem") shared_folders.push_back(flag);
      before = flag;
    }
    std::size_t checksum = 0;
    for (const std::string& file : dependencies()) {
      struct stat facts{};
      if (stat(file.c_str(), &facts) != 0) return "";
      if (is_the_systems(file)) {
        boost::hash_combine(checksum,
                            std::tuple(facts.st_size, facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec));
        continue;
      }
      const bool is_shared =
          !sources_.empty() && std::ranges::any_of(shared_folders, [&](auto folder) {
            return file.starts_with(folder);
          });
      (is_shared ? build_ : sources_).append(read_file(file).text).push_back('\0');
    }
    boost::hash_combine(checksum, std::tie(sources_, build_));
    return std::to_string(checksum);
  }

  std::string source_path_;
  fs::path folder_;
  std::shared_ptr<void> lock_;
  std::string sources_;  ///< The text of the source and of the user's own headers.
  /// What else can change the puzzle's rules: some flags, and headers on a path of the user's.
  std::string build_;
};

}  // namespace

fs::path cache_folder() {
  const std::string home = environment("HOME");
  const fs::path cache = environment("XDG_CACHE_HOME", home.empty() ? "" : home + "/.cache");
  return cache.empty() ? cache : fs::absolute(cache / "fewest");
}

FoundPuzzle compile_puzzle(const std::string& source_path) {
  return CachedBuild(source_path).load();
}

}  // namespace fewest::cli
