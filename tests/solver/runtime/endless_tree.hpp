// A puzzle that no search can finish.
#pragma once

#include "tests/support.hpp"

#include <thread>

namespace fewest::test {

/// An endless tree.
struct Tree {
  using State = Word;
  Word throws_at = 0;
  bool thread_safe = true;
  std::thread::id owner = std::this_thread::get_id();

  State start() const { return 1; }
  bool goal(State /*unused*/) const { return false; }
  void successors(State n, auto& emit) const {
    if (n == throws_at) throw std::range_error("fell off");
    if (!thread_safe && std::this_thread::get_id() != owner)
      throw std::logic_error("another thread");
    emit('l', 2 * n);
    emit('r', 2 * n + 1);
  }
};

}  // namespace fewest::test
