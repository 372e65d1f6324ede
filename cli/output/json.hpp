// Writes JSON as it goes: a result may hold millions of moves, too many to build as a document.
#pragma once

#include "cli/output/output.hpp"

namespace fewest::cli {

class Json {
 public:
  explicit Json(Output& out) : out_(out) {}

  /// Begins an object with `{` or an array with `[`.
  Json& open(char bracket);
  /// Ends the innermost one. The outermost ends its line too.
  Json& close();

  Json& key(std::string_view name);
  Json& text(std::string_view value) { return raw(quoted(value)); }
  /// A key and its value, written whole or not at all.
  Json& member(std::string_view name, std::string_view literal);
  /// A number, a boolean, or other JSON that is ready as it is.
  Json& value(const auto& literal) { return raw(fmt::to_string(literal)); }

 private:
  static std::string quoted(std::string_view text);
  Json& raw(std::string_view literal);

  Output& out_;
  std::string closers_;
  bool needs_comma_ = false;
};

}  // namespace fewest::cli
