// Builds a puzzle's source into a shared library, once: the result is kept in the user's cache.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace fewest::cli {

/// While it lives, no other process changes the library.
class CachedBuild {
 public:
  explicit CachedBuild(const std::string& source_path);

  std::filesystem::path library() const { return folder_ / "puzzle.so"; }
  /// The text of the source and of the user's own headers.
  const std::string& sources() const { return sources_; }
  /// What else can change the puzzle's rules: some flags, and headers on a path of the user's.
  const std::string& build() const { return build_; }

 private:
  bool is_current();
  void compile(std::vector<std::string> command);
  std::vector<std::string> dependencies() const;
  std::string stamp();

  std::string source_path_;
  std::filesystem::path folder_;
  std::shared_ptr<void> lock_;
  std::string sources_, build_;
};

}  // namespace fewest::cli
