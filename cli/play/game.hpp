// A game in progress: the moves made so far, and what is known about the way ahead.
#pragma once

#include <fewest/search.hpp>

namespace fewest::cli {

/// The best that can still be done from a position.
struct Outlook {
  Status status = Status::limit;  ///< `limit` while that is not known.
  std::string reason{};
  Cost cost = 0;
  std::size_t moves = 0;
  /// The first moves of an optimal solution begin at `plan[next]`. Turns share one plan.
  std::shared_ptr<const std::vector<Choice>> plan{};
  std::size_t next = 0;

  /// Null if there is none.
  const Choice* best_move() const { return plan && next < plan->size() ? &(*plan)[next] : nullptr; }
};

class Game {
 public:
  /// Of several starts it takes the best.
  Game(const Model& model, Options options);

  const Position& position() const { return *turns_.back().move.next; }
  const Outlook& outlook() const { return turns_.back().outlook; }
  const Outlook& first_outlook() const { return turns_.front().outlook; }
  std::size_t moves() const { return turns_.size() - 1; }
  Cost cost() const { return turns_.back().cost; }

  void play(Choice move);
  /// Returns the move that was taken back; there must be one.
  Choice undo();

  enum class Effort : std::uint8_t { glance, thorough };
  /// Searches from the present position, unless its best move is known or it is lost.
  void think(Effort effort);

 private:
  struct Turn {
    Choice move;
    Cost cost;
    Outlook outlook;
    bool searched = false;
  };
  /// Also moves the turn to the start that the solution takes.
  void search(const Model& model, Effort effort, Turn& turn) const;

  const Model& model_;
  Options options_;
  std::vector<Turn> turns_;
};

}  // namespace fewest::cli
