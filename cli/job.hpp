// What a command works on: the instances that the user named, and how to search them.
#pragma once

#include <fewest/search.hpp>

#include "cli/arguments.hpp"

namespace fewest::cli {

enum class Format : std::uint8_t { text, json, moves, count };

class Job {
 public:
  /// A command that reads standard input itself leaves none for the puzzle.
  enum class Stdin : std::uint8_t { free, taken };

  /// Reads the input, and refuses options that make no sense.
  explicit Job(const Arguments& arguments, Stdin standard_input = Stdin::free);

  const std::string& puzzle() const { return found_.definition.name; }
  const Request& general() const { return arguments_.general; }
  Cluster* cluster() const { return arguments_.cluster; }
  Format format() const { return format_; }

  /// How many instances there are, after `--only`.
  std::size_t size() const { return instances_.size(); }
  /// How many the input holds, and an instance's number among those, from 1.
  std::size_t total() const { return total_; }
  std::size_t number(std::size_t instance) const { return first_number_ + instance; }
  /// An instance's title, or else its number in the input.
  std::string title(std::size_t instance) const;
  ModelPtr make(std::size_t instance) const;
  Options options(std::size_t instance) const;
  /// Whether instances may be searched at the same time.
  bool is_thread_safe() const;

 private:
  void read_instances();
  Source read_input(const About& about) const;
  void keep_only_the_chosen();

  const Arguments& arguments_;
  const FoundPuzzle& found_;
  Stdin stdin_;
  Format format_ = Format::text;
  Options options_;
  Instances instances_;
  std::size_t first_number_ = 1, total_ = 0;
  std::int64_t shuffle_ = 0, seed_ = 0;
};

}  // namespace fewest::cli
