// `fewest solve`: the fewest moves, in each of the four formats.
#include "cli/batch.hpp"
#include "cli/board.hpp"
#include "cli/notation.hpp"
#include "cli/trace.hpp"

namespace fewest::cli {
namespace {

std::string headline(const Model& model, const Path& path, std::size_t length) {
  const Wording wording = model.wording();
  const Traits& traits = model.space().traits();
  std::string text = fmt::format("Fewest {}: {}", wording.moves, with_commas(length));
  if (traits.has_costs) {
    text = fmt::format("{} {}: {}, in {}", wording.cost.ends_with('s') ? "Fewest" : "Least",
                       wording.cost, cost_text(path.cost, traits),
                       counted(length, wording.move, wording.moves));
  }
  return wording.cells ? text + ", through " + counted(length + 1, "cell", "cells") : text;
}

/// Prints a numbered line for each move. A run of one letter, as along a corridor, shares a line.
class MoveList {
 public:
  MoveList(Output& out, const Transcript& moves, const Wording& wording, bool joins_runs)
      : out_(out),
        joins_runs_(joins_runs && wording.letters),
        digits_(std::to_string(moves.length).size()) {
    for_each_move(moves, wording,
                  [&](std::string_view move) { width_ = std::max(width_, move.size()); });
  }

  void add(const Choice& move) {
    if (!joins_runs_ || move.notation != notation_ || move.words != words_) flush();
    notation_ = move.notation;
    words_ = move.words;
    ++run_;
  }

  void flush() {
    if (run_ == 0) return;
    std::string line =
        words_ == notation_ ? notation_ : fmt::format("{:{}}  {}", notation_, width_, words_);
    if (run_ > 1) line += fmt::format(", {} times", run_);
    out_.print("{:{}}. {}\n", printed_ + 1, digits_ + 2, printable(line));
    printed_ += std::exchange(run_, 0);
  }

 private:
  Output& out_;
  bool joins_runs_;
  std::size_t digits_, width_ = 1, printed_ = 0, run_ = 0;
  std::string notation_, words_;
};

void print_text(Task& task, const Model& model, const Solution& solution, const Transcript& moves) {
  const bool shows = task.job.general().given("show");
  const bool shows_start = shows || task.job.general().given("shuffle");
  const Backdrop backdrop = shows_start && has_colour() ? model.backdrop() : Backdrop{};
  print_headline(task, headline(model, solution.path, moves.length), model.wording());
  MoveList list(task.out, moves, model.wording(), !shows);
  bool at_start = true;
  model.walk(solution.path, [&](const Choice& step) {
    if (!at_start) list.add(step);
    if (std::exchange(at_start, false) ? shows_start : shows) {
      list.flush();
      task.out.write(draw_board(backdrop, *step.next));
    }
  });
  list.flush();
  task.out.write(draw_route(model, solution.path));
  print_stats(task, solution.stats);
}

void print_json(Task& task, const Model& model, const Solution& solution, const Transcript& moves) {
  const Wording wording = model.wording();
  Json json = begin_result(task, "solved");
  json.key("length").value(moves.length);
  json.key("cost").value(cost_text(solution.path.cost, model.space().traits()));
  if (wording.cells) json.key("cells").value(moves.length + 1);
  if (task.job.general().given("shuffle")) json.key("start").text(model.starts().front()->name());
  json.key("moves").open('[');
  for_each_move(moves, wording, [&](std::string_view move) { json.text(move); });
  json.close();
  if (task.job.general().given("show")) {
    json.key("boards").open('[');
    model.walk(solution.path, [&](const Choice& step) { json.text(step.next->text()); });
    json.close();
  }
  end_result(json, solution.stats);
}

void print_solution(Task& task, const Model& model, const Solution& solution) {
  Transcript moves = model.replay(solution.path);
  switch (task.job.format()) {
    case Format::text:
      print_text(task, model, solution, moves);
      break;
    case Format::json:
      print_json(task, model, solution, moves);
      break;
    case Format::moves:
      write_moves(task.out, std::move(moves), model.wording());
      break;
    case Format::count:
      task.out.print("{}\n", model.wording().count_cells
                                 ? std::to_string(moves.length + 1)
                                 : cost_text(solution.path.cost, model.space().traits()));
  }
}

Exit solve_instance(Task& task, const Model& model) {
  trace_if_asked(task, model, Until::goal);
  const Solution solution = find_path(model, task.options);
  if (solution.status != Status::solved) return report_failure(task, solution, model.wording());
  print_solution(task, model, solution);
  return Exit::yes;
}

}  // namespace

Exit solve_command(const Arguments& arguments) {
  return for_each_instance(Job(arguments), solve_instance);
}

}  // namespace fewest::cli
