// The collective steps of a search on a cluster. Without a cluster there is one rank, and they do
// nothing. Every message says whether its sender has failed, so one rank's failure ends them all.
#pragma once

#include <fewest/cluster.hpp>

#include "solver/support/watch.hpp"

namespace fewest {

class Ranks {
 public:
  explicit Ranks(Watch& watch) : watch_(watch), cluster_(watch.options().cluster) {}

  std::size_t rank() const { return cluster_ != nullptr ? cluster_->rank() : 0; }
  std::size_t size() const { return cluster_ != nullptr ? cluster_->size() : 1; }
  bool alone() const { return cluster_ == nullptr; }

  std::vector<std::string> exchange(std::vector<std::string> messages);
  /// Replaces `words` by those of all ranks, in the ranks' order.
  void gather(KeyList& words);
  std::uint64_t sum(std::uint64_t value);
  std::uint64_t min(std::uint64_t value);
  void meet() { sum(0); }

  /// Called while handling an exception: tells the other ranks, then throws the failure that all
  /// of them agree on.
  [[noreturn]] void fail();

 private:
  std::vector<std::string> trade(std::vector<std::string> messages, char verdict);
  KeyList from_all(std::uint64_t value);

  Watch& watch_;
  Cluster* cluster_;
  bool failed_ = false;
};

}  // namespace fewest
