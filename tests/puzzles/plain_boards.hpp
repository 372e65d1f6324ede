// A plain search over boards as strings, for rules that the tests write again.
#pragma once

#include "tests/support.hpp"

#include <deque>
#include <random>
#include <unordered_map>

namespace fewest::test {

using Board = std::string;

struct Census {
  Cost fewest = -1;
  std::uint64_t states = 0;
};

/// `moves(board, add)` calls `add(next, cost)` with a cost of 0 or 1.
inline Census plain_search(const Board& start, const auto& is_goal, const auto& moves) {
  std::unordered_map<Board, Cost> costs{{start, 0}};
  Census census;
  for (std::deque<Board> queue{start}; !queue.empty();) {
    const Board board = queue.front();
    queue.pop_front();
    const Cost cost = costs[board];
    if (census.fewest < 0 && is_goal(board)) census.fewest = cost;
    moves(board, [&](const Board& next, Cost step) {
      const auto [known, fresh] = costs.try_emplace(next, cost + step);
      if (!fresh && known->second <= cost + step) return;
      known->second = cost + step;
      step == 0 ? queue.push_front(next) : queue.push_back(next);
    });
  }
  census.states = costs.size();
  return census;
}

inline std::uint64_t states_of(const Model& model) { return enumerate(model).stats.states; }

inline char& cell(Board& board, int index) { return board.at(static_cast<std::size_t>(index)); }

/// Moves the piece `name` by one cell, if it can go.
inline bool shift(Board& board, int cols, char name, int down, int right) {
  Board after = board;
  std::ranges::replace(after, name, '.');
  for (int from = 0; from < std::ssize(board); ++from) {
    if (cell(board, from) != name) continue;
    const int col = from % cols + right;
    const int to = from + down * cols + right;
    if (col < 0 || col >= cols || to < 0 || to >= std::ssize(board) || cell(after, to) != '.') {
      return false;
    }
    cell(after, to) = name;
  }
  board = after;
  return true;
}

inline int below(std::mt19937& random, int limit) {
  return static_cast<int>(random() % static_cast<unsigned>(limit));
}

}  // namespace fewest::test
