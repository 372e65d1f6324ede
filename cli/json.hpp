// Writes JSON as it goes: a result may hold millions of moves, too many to build as a document.
#pragma once

#include "cli/output.hpp"

namespace fewest::cli {

class Json {
 public:
  explicit Json(Output& out) : out_(out) {}

  /// Begins an object with `{` or an array with `[`.
  Json& open(char bracket);
  /// Ends the innermost one. The outermost ends its line too.
  Json& close();

  Json& key(std::string_view name);
  Json& text(std::string_view value);
  /// A number, a boolean, or other JSON that is ready as it is.
  Json& value(const auto& literal) { return raw(fmt::to_string(literal)); }

 private:
  Json& raw(std::string_view literal);

  Output& out_;
  std::string closers_;
  bool needs_comma_ = false;
};

}  // namespace fewest::cli
