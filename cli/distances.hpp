// Each state's distance, for `explore --distances`.
#pragma once

#include "cli/report.hpp"

namespace fewest::cli {

class Distances {
 public:
  explicit Distances(const Model& model) : model_(model), words_(model.space().traits().words()) {}

  void add(Keys batch, Cost distance);
  /// Both list the nearest first, and last those that a `complete` search did not reach.
  void print(Output& out, bool complete) const;
  void print(Json& json, bool complete) const;

 private:
  void for_each(bool complete, Visitor<const std::string&, std::optional<Cost>> visit) const;

  const Model& model_;
  std::size_t words_;
  KeyList keys_;
  std::vector<std::pair<Cost, std::size_t>> layer_ends_;
};

}  // namespace fewest::cli
