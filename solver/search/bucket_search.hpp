// Dijkstra's search where keys are a dense index and costs are small, after Dial: a bit for each
// key says that it is settled, and the ways not yet taken wait in a ring of buckets, one for each
// cost. A state costs 8 bytes.
//
// Keys are dealt to a fixed number of shares. Each settles its own and posts what they lead to, so
// nothing is atomic, and the path does not depend on the threads.
#pragma once

#include <fewest/cpu.hpp>

#include "solver/search/path_search.hpp"
#include "solver/visited/tables/widths.hpp"

#include <map>

namespace fewest {

class BucketSearch final : public PathSearch {
 public:
  /// Dearer moves wait outside the ring, which is slower.
  static constexpr Cost ring_size = 64;

  static bool suits(const Space& space) {
    return !space.numbering && !space.onward_edges &&
           space.traits().dense_size - 1 < (Word{1} << 32);
  }

  explicit BucketSearch(const Problem& problem)
      : space_(problem.space),
        context_(problem.context),
        settled_((space_.traits().dense_size + 63) / 64) {
    for (std::size_t i = 0; i < problem.starts.count; ++i) {
      shares_[0].ring[0][share_of(*problem.starts[i])].push(way(*problem.starts[i], no_parent));
    }
  }

  bool step() override {
    for (const std::uint64_t enough = states_ + step_states; states_ < enough;) {
      const std::size_t ways = take_cheapest();
      if (ways == 0) return false;
      context_.progress.complete(std::min(cost_ - 1, context_.max_cost), states_);
      // A thread keeps to the same shares, and so their bits stay in its cache.
      const std::size_t threads =
          ways >= least_shared ? std::min(context_.workers.count(), share_count) : 1;
      context_.workers.run(threads, [&](std::size_t thread, Worker) {
        for (std::size_t share = thread; share < share_count; share += threads) settle(share);
      });
      states_ = 0;
      for (const Share& share : shares_) states_ += share.log.size();
      context_.progress.stats.states = states_;
      if (has_found_goal()) return false;
      context_.allow(states_);
      pace(ways);
    }
    return true;
  }

 private:
  static constexpr std::size_t share_count = 4, batch_states = 256;
  /// Fewer ways are not worth waking a thread for.
  static constexpr std::size_t least_shared = 512;
  static constexpr Word no_parent = 0xffff'ffff;

  /// A key, and above it its parent: a place in a log, times `share_count`, plus that log's share.
  static Word way(Word key, Word parent) { return key | parent << 32; }
  static Word key_of(Word way) { return way & 0xffff'ffff; }
  /// By cache lines of the bits.
  static std::size_t share_of(Word key) { return ((key >> 9) * 0x9e3779b97f4a7c15) >> 62; }

  using Posts = std::array<KeyList, share_count>;  // by the share that they are for
  struct alignas(64) Share {
    std::array<Posts, ring_size> ring;
    std::map<Cost, Posts> beyond;
    Posts due;
    KeyList log;  // the way by which each of its states was settled
    std::size_t first_new = 0;
    KeyList keys, goals;
    LooseEdges edges;
  };

  /// Moves on to the least cost at which ways wait, makes them due, and counts them.
  std::size_t take_cheapest() {
    for (Cost empty = 0;; ++cost_, ++empty) {
      if (empty == ring_size) {
        cost_ = no_way;
        for (const Share& share : shares_)
          cost_ = share.beyond.empty() ? cost_ : std::min(cost_, share.beyond.begin()->first);
        if (cost_ == no_way) return 0;
      }
      std::size_t ways = 0;
      for (Share& share : shares_) {
        for (KeyList& posts : share.due) posts.clear();
        share.due.swap(share.ring[static_cast<std::size_t>(cost_ % ring_size)]);
        if (const auto node = share.beyond.extract(cost_)) {
          for (std::size_t i = 0; i < share_count; ++i)
            share.due[i].append(node.mapped()[i].keys(1));
        }
        for (const KeyList& posts : share.due) ways += posts.size();
      }
      if (ways > 0) return ways;
    }
  }

  void settle(std::size_t number) {
    Share& own = shares_[number];
    own.first_new = own.log.size();
    own.keys.clear();
    for (const Share& sender : shares_) admit(sender.due[number], own);
    if (own.keys.empty()) return;
    if (cost_ > context_.max_cost) throw LimitReached(Limit::depth);
    space_.find_goals(own.keys.keys(1), own.goals);
    for (std::size_t first = 0; first < own.keys.size() && own.goals.empty();
         first += batch_states) {
      space_.loose_edges(own.keys.keys(1).slice(first, batch_states), own.edges);
      post(own, (own.first_new + first) * share_count + number);
    }
  }

  void admit(const KeyList& ways, Share& own) {
    Word* const logged = own.log.room(ways.size());
    Word* const keys = own.keys.room(ways.size());
    const std::size_t fresh = with_best_cpu(
        [logged, keys, bits = settled_.data(), all = ways.data(), count = ways.size()] {
          constexpr std::size_t look_ahead = 32;
          const auto prefetch = [=](std::size_t i) {
            __builtin_prefetch(bits + key_of(all[i]) / 64, 1);
          };
          for (std::size_t i = 0; i < std::min(look_ahead, count); ++i) prefetch(i);
          std::size_t found = 0;
          for (std::size_t i = 0; i < count; ++i) {
            prefetch(std::min(i + look_ahead, count - 1));
            const Word key = key_of(all[i]), old = bits[key / 64];
            logged[found] = all[i];
            found += ~old >> key % 64 & 1;
            bits[key / 64] = old | Word{1} << key % 64;
          }
          std::transform(logged, logged + found, keys, key_of);
          return found;
        });
    own.log.end_at(logged + fresh);
    own.keys.end_at(keys + fresh);
  }

  void post(Share& own, Word first_parent) {
    const Keys targets = own.edges.targets.keys(1);
    if (const Word last = largest(targets); last >= space_.traits().dense_size)
      refuse_index(last, space_.traits().dense_size);
    if (first_parent + share_count * batch_states >= no_parent) throw LimitReached(Limit::memory);
    const Word* const parents = own.edges.parents.data();
    const Cost* const costs = own.edges.costs.data();
    const Cost now = cost_;
    for (std::size_t i = 0; i < targets.count; ++i) {
      const Word key = targets.data[i];
      Posts& posts = costs[i] < ring_size
                         ? own.ring[static_cast<std::size_t>(now + costs[i]) % ring_size]
                         : far_posts(own, costs[i]);
      posts[share_of(key)].push(way(key, first_parent + parents[i] * share_count));
    }
  }

  [[gnu::noinline]] Posts& far_posts(Share& own, Cost cost) const {
    if (cost >= no_way - cost_) throw Error("the cost of a path overflows 62 bits");
    return own.beyond[cost_ + cost];
  }

  bool has_found_goal() {
    const auto* const finder =
        std::ranges::find_if(shares_, [](const Share& share) { return !share.goals.empty(); });
    if (finder == shares_.end()) return false;
    context_.limits.let_finish();
    KeyList ways;
    ways.push(*std::ranges::find(finder->log.begin() + finder->first_new, finder->log.end(),
                                 finder->goals[0], key_of));
    for (Word parent = ways[0] >> 32; parent != no_parent; parent = ways[ways.size() - 1] >> 32) {
      ways.push(shares_[parent % share_count].log[parent / share_count]);
    }
    Path path(space_.traits(), ways.size(), cost_);
    for (std::size_t i = 0; i < ways.size(); ++i) {
      const Word key = key_of(ways[i]);
      path.set(ways.size() - 1 - i, &key);
    }
    context_.progress.best = std::move(path);
    return true;
  }

  const Space& space_;
  Context& context_;
  Buffer<Word> settled_;
  std::array<Share, share_count> shares_;
  Cost cost_ = 0;
  std::uint64_t states_ = 0;
};

}  // namespace fewest
