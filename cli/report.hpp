// What every command's results have in common, in each format.
#pragma once

#include "cli/job.hpp"
#include "cli/json.hpp"

namespace fewest::cli {

/// One instance's turn.
struct Task {
  const Job& job;
  std::size_t instance;
  Options options;
  Output out;
  bool suits_disk = false;  ///< A work folder could take the search past the memory limit.
  bool starved = false;     ///< It met the memory limit, which other instances may have caused.

  /// "TITLE: " where there are many instances.
  std::string prefix() const;
};

/// Opens a result's object with its puzzle, instance and status.
Json begin_result(Task& task, std::string_view status);
/// Adds the statistics, and closes the object.
void end_result(Json& json, const Stats& stats);

/// "Fewest crossings: 11".
std::string solved_headline(const Model& model, Cost cost, std::size_t length);
/// The bold first line of a text result.
void print_headline(Task& task, std::string_view headline, const Wording& wording);
/// The dim last line of a text result.
void print_stats(Task& task, const Stats& stats);

/// Reports a search that proved the puzzle unsolvable, or gave up.
Exit report_failure(Task& task, const Outcome& outcome, const Wording& wording = {});
/// Only says why a search gave up, for a command that prints what it found until then.
Exit explain_limit(Task& task, const Outcome& outcome);
void report_error(Task& task, std::string_view message);
/// An error as standard error shows it.
std::string error_line(std::string_view message);

/// A cost in the user's units, as a decimal that is also valid JSON.
std::string cost_text(Cost cost, const Traits& traits);
std::string with_commas(std::uint64_t number);
/// "1 move", "1,024 moves".
std::string counted(std::uint64_t number, std::string_view one, std::string_view many);

}  // namespace fewest::cli
