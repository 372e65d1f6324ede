// What a best-first search knows of each state: 12 bytes, or 20 once a cost has needed them.
#pragma once

#include "solver/visited/tables/key_index.hpp"

namespace fewest {

class Nodes {
 public:
  /// Adds a state for each bound, with no way to it yet.
  void add(std::span<const Cost> bounds) {
    for (const Cost bound : bounds) make_room_for(bound);
    Low* low = lows_.extend(bounds.size());
    for (const Cost bound : bounds) *low++ = {low_of(no_way), low_of(bound), no_id};
    for (std::size_t i = 0; i < bounds.size() && is_wide_; ++i)
      highs_.push({high_of(no_way), high_of(bounds[i])});
  }

  /// The cheapest that is known, or `no_way`.
  Cost cost(Id id) const { return whole(lows_[id].cost & low_mask, id, &High::cost); }
  Cost bound(Id id) const { return whole(lows_[id].bound, id, &High::bound); }
  /// A start is its own.
  Id parent(Id id) const { return lows_[id].parent; }
  /// Whether it waits to be expanded.
  bool is_open(Id id) const { return lows_[id].cost > low_mask; }
  void prefetch(Id id) const { __builtin_prefetch(&lows_[id]); }

  void open(Id id, Cost cost, Id parent) {
    make_room_for(cost);
    lows_[id].cost = low_of(cost) | ~low_mask;
    lows_[id].parent = parent;
    if (is_wide_) highs_[id].cost = high_of(cost);
  }
  void close(Id id) { lows_[id].cost &= low_mask; }

 private:
  // A cost is two halves of 31 bits. Until the high ones are kept, all ones stand for `no_way`.
  using Half = std::uint32_t;
  static constexpr Half low_mask = 0x7fff'ffff;
  static Half low_of(Cost cost) { return static_cast<Half>(cost) & low_mask; }
  static Half high_of(Cost cost) { return static_cast<Half>(cost >> 31); }

  struct Low {
    Half cost, bound;  // the top bit of the cost says that it is open
    Id parent;
  };
  struct High {
    Half cost, bound;
  };

  Cost whole(Half low, Id id, Half High::* high) const {
    if (is_wide_) return Cost{highs_[id].*high} << 31 | low;
    return low == low_mask ? no_way : Cost{low};
  }

  void make_room_for(Cost cost) {
    if (!is_wide_ && cost >= low_mask && cost != no_way) [[unlikely]]
      widen();
  }
  [[gnu::noinline]] void widen() {
    High* const highs = highs_.resize(lows_.size());
    for (Id id = 0; id < lows_.size(); ++id) highs[id] = {high_of(cost(id)), high_of(bound(id))};
    is_wide_ = true;
  }

  Buffer<Low> lows_;
  Buffer<High> highs_;
  bool is_wide_ = false;
};

}  // namespace fewest
