// Scratch files, and programs run as a user runs them.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace fewest::test {

using Words = std::vector<std::string>;

/// A command line, split at its blanks.
Words words(std::string_view line);

/// A new folder, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string operator/(const std::string& name) const { return path_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

std::string contents_of(const std::string& path, std::size_t max_bytes = std::string::npos);

/// The path of a file of the project, such as "docs/examples/lock.cpp".
std::string project_file(const std::string& name);
/// The path of the `fewest` under test.
std::string program();

struct Run {
  int exit = 0;  ///< 128 plus the signal, if one ended it.
  std::string out, err;
  double seconds = 0;
  std::uint64_t peak_bytes = 0;

  bool says(std::string_view text) const { return (out + err).find(text) != std::string::npos; }
  /// A field of the result on that line of JSON output, by a path such as "/stats/states". A string
  /// is given as it is, anything else as JSON; a field that is absent is "absent".
  std::string field(const std::string& path, std::size_t line = 0) const;
};

/// A program at work.
class Process {
 public:
  explicit Process(Words command, std::string_view input = "");
  void send(int signal) const;
  /// Waits for its end, and keeps at most `max_bytes` of what it printed.
  Run finish(std::size_t max_bytes = std::string::npos);

 private:
  Scratch folder_;
  int id_ = 0;
  std::chrono::steady_clock::time_point began_;
};

/// Runs any program, found by `PATH`, with `input` as its standard input.
Run run_process(const Words& command, std::string_view input = "");
/// Runs `fewest`.
Run run(Words arguments, std::string_view input = "");

}  // namespace fewest::test
