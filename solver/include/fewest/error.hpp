// The exceptions that fewest throws, and that a puzzle's reader throws at it.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace fewest {

/// Bad usage, bad input or a faulty puzzle. The message is written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An error at a place in a file: `FILE:LINE[:COLUMN]: cause`. Both count from 1.
class InputError : public Error {
 public:
  InputError(const std::string& file, std::size_t line, const std::string& cause)
      : Error(file + ':' + std::to_string(line) + ": " + cause) {}
  InputError(const std::string& file, std::size_t line, std::size_t column,
             const std::string& cause)
      : InputError(file + ':' + std::to_string(line), column, cause) {}
};

}  // namespace fewest
