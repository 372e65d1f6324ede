#include "cli/play/game.hpp"

namespace fewest::cli {
namespace {

using namespace std::chrono_literals;

/// A solution can have millions of moves; the rest are found again when these are used up.
constexpr std::size_t max_planned = 100'000;

bool is_same_move(const Choice& a, const Choice& b) {
  return a.notation == b.notation && a.cost == b.cost && a.next->has_key_of(*b.next);
}

}  // namespace

Game::Game(const Model& model, Options options) : model_(model), options_(std::move(options)) {
  options_.since.reset();  // each search has its own time
  turns_.push_back({{{}, {}, 0, model.starts().at(0)}, 0, {}});
  search(model, Effort::glance, turns_.back());
  options_.self_check = false;
}

void Game::play(Choice move) {
  const Outlook& before = outlook();
  Outlook after;
  if (before.status == Status::unsolvable) {
    after = before;
  } else if (const Choice* best = before.best_move();
             best != nullptr && is_same_move(*best, move)) {
    after = {Status::solved,   {},          before.cost - move.cost,
             before.moves - 1, before.plan, before.next + 1};
  }
  const Cost total = cost() + move.cost;
  if (total >= no_way) throw Error("the cost of the moves overflows 62 bits");
  turns_.push_back({std::move(move), total, std::move(after)});
}

Choice Game::undo() {
  Choice move = std::move(turns_.back().move);
  turns_.pop_back();
  return move;
}

void Game::think(Effort effort) {
  Turn& turn = turns_.back();
  if (turn.outlook.status == Status::unsolvable || turn.outlook.best_move() != nullptr) return;
  if (turn.searched && effort == Effort::glance) return;
  search(*model_.starting_at(turn.move.next), effort, turn);
}

void Game::search(const Model& model, Effort effort, Turn& turn) const {
  Options options = options_;
  if (!options.max_time) options.max_time = effort == Effort::glance ? 2s : 60s;
  const Solution solution = find_path(model, options);
  turn.searched = true;
  turn.outlook = {solution.status, solution.reason, solution.path.cost};
  if (solution.status != Status::solved) return;

  std::vector<Choice> plan;
  std::size_t steps = 0;
  model.walk(solution.path, [&](const Choice& step) {
    if (steps++ == 0) {
      turn.move.next = step.next;
    } else if (plan.size() < max_planned) {
      plan.push_back(step);
    }
  });
  turn.outlook.moves = steps - 1;
  turn.outlook.plan = std::make_shared<const std::vector<Choice>>(std::move(plan));
}

}  // namespace fewest::cli
