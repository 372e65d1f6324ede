// What `--analyse` and `--distances` add to the result of `explore`.
#pragma once

#include <fewest/insight.hpp>

#include "cli/output/report.hpp"

namespace fewest::cli {

void print_analysis(Output& out, const Model& model, const Analysis& analysis);
void print_analysis(Json& json, const Model& model, const Analysis& analysis);

class Distances {
 public:
  explicit Distances(const Model& model) : model_(model), words_(model.space().traits().words()) {}

  void add(Keys batch, Cost distance);
  /// Lists the nearest first, and last those that a complete search did not reach: in `json` if
  /// that is given, and otherwise as text. A limit cuts the list short, and is noted in `found`.
  void print(Task& task, Json* json, Exploration& found) const;

 private:
  void for_each(bool complete, Visitor<const std::string&, std::optional<Cost>> visit) const;

  const Model& model_;
  std::size_t words_;
  KeyList keys_;
  std::vector<std::pair<Cost, std::size_t>> layer_ends_;
};

}  // namespace fewest::cli
