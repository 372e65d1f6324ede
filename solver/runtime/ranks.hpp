// The collective steps of a search on a cluster. Without a cluster there is one rank, and they do
// nothing. Every message says whether its sender has failed, so one rank's failure ends them all.
#pragma once

#include <fewest/cluster.hpp>
#include <fewest/keys.hpp>
#include <fewest/visitor.hpp>

namespace fewest {

class Ranks {
 public:
  explicit Ranks(Cluster* cluster) : cluster_(cluster) {}

  std::size_t rank() const { return cluster_ != nullptr ? cluster_->rank() : 0; }
  std::size_t size() const { return cluster_ != nullptr ? cluster_->size() : 1; }
  bool alone() const { return cluster_ == nullptr; }

  std::vector<std::string> exchange(std::vector<std::string> messages);
  /// Replaces `words` by those of all ranks, in the ranks' order.
  void gather(KeyList& words);
  std::uint64_t sum(std::uint64_t value);
  std::uint64_t min(std::uint64_t value);
  void meet() { sum(0); }
  std::uint64_t bytes_sent_by_all() { return sum(bytes_sent_); }

  /// Runs `work`. If that fails, it tells the other ranks, and throws the failure that all agree
  /// on.
  void together(Visitor<> work);

 private:
  std::vector<std::string> trade(std::vector<std::string> messages, char verdict);
  KeyList from_all(std::uint64_t value);

  Cluster* cluster_;
  bool failed_ = false;
  std::uint64_t bytes_sent_ = 0;
};

}  // namespace fewest
