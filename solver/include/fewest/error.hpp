// The exceptions that fewest throws, and that a puzzle's reader throws at it.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace fewest {

/// Bad usage, bad input or a faulty puzzle. The message is written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An error at a place in a file: `FILE:LINE[:COLUMN]: cause`. Both count from 1.
class InputError : public Error {
 public:
  InputError(const std::string& file, std::size_t line, const std::string& cause);
  InputError(const std::string& file, std::size_t line, std::size_t column,
             const std::string& cause);
};

/// One of a puzzle's members contradicts another.
class PuzzleFault : public Error {
 public:
  PuzzleFault(const std::string& member, const std::string& cause);
  /// `fault` is the member, a colon and the cause, as `check` lists it.
  explicit PuzzleFault(const std::string& fault);
  std::string fault() const { return what() + opening.size(); }

 private:
  static constexpr std::string_view opening = "the puzzle has a fault in ";
};

}  // namespace fewest
