// Breadth-first search as a textbook has it: a queue, and a hashed set of the states seen.
// `--trace` shows it, and the tests compare every faster search with it.
#pragma once

#include <fewest/model.hpp>

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <deque>

namespace fewest {

/// The states seen so far, told apart by their keys.
class SeenSet {
 public:
  /// Takes a position, or a move that leads to one. Returns whether it is new.
  bool insert(const auto& state) {
    key_.clear();
    state.key(key_);
    return keys_.emplace(key_.begin(), key_.end()).second;
  }

 private:
  boost::unordered_flat_set<std::vector<Word>> keys_;
  KeyList key_;
};

/// States leave the queue in the order of their depth, so the first goal is a nearest one:
///
///   for (TextbookSearch search(model); !search.queue.empty();) {
///     const auto state = search.take();
///     if (state.position->goal()) return state.depth;
///     search.expand(state);
///   }
class TextbookSearch {
 public:
  struct Waiting {
    PositionPtr position;
    std::size_t depth;
  };

  explicit TextbookSearch(const Model& model) {
    for (const PositionPtr& start : model.starts()) {
      if (seen_.insert(*start)) queue.push_back({start, 0});
    }
  }

  Waiting take() {
    Waiting front = std::move(queue.front());
    queue.pop_front();
    return front;
  }

  void expand(const Waiting& state) {
    state.position->for_each_move([&](const LegalMove& move) {
      if (seen_.insert(move)) queue.push_back({move.next(), state.depth + 1});
    });
  }

  std::deque<Waiting> queue;

 private:
  SeenSet seen_;
};

}  // namespace fewest
