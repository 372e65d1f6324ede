// Where a breadth-first search keeps what it has seen. Every store builds the same layers.
#pragma once

#include "solver/support/context.hpp"

namespace fewest {

/// Which layers stay readable: a path needs all of them.
enum class Keep : std::uint8_t { newest, all };

/// Is given a layer's keys, in batches, perhaps by several lanes at once.
using Scan = Visitor<Keys, Lane>;

class Store {
 public:
  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  /// Builds the next layer and returns its size; the first call builds layer 0, the starts.
  /// After a `last` layer there is no further call, which may save memory.
  virtual std::uint64_t advance(bool last) = 0;

  /// On a cluster, a rank may be shown only its share of the layer; `complete` then adds to what
  /// it found there what the other ranks found.
  virtual void scan(std::size_t depth, Scan visit) = 0;
  virtual void complete(std::size_t /*depth*/, KeyList& /*found*/) {}

  /// A shortcut for a store that knows each state's depth: appends those of the `neighbours` of
  /// layer `depth + 1` that lie in layer `depth`. Returns false if it cannot.
  virtual bool look_up(std::size_t /*depth*/, Keys /*neighbours*/, KeyList& /*out*/) {
    return false;
  }

  /// A narrow layer as one plain list, good until the next call; otherwise `data` is null. It
  /// spares a search of millions of layers the cost of a `scan` for each.
  virtual Keys list(std::size_t depth) = 0;
};

/// Expands keys in batches whose successors fit the first-level cache, whatever the fan-out.
class alignas(64) Expander {
 public:
  /// Calls `take(successors)` for each batch.
  void run(const Space& space, Keys from, const auto& take) {
    constexpr std::size_t ideal_words = 2048;
    for (std::size_t first = 0; first < from.count;) {
      const Keys batch = from.slice(first, batch_);
      first += batch.count;
      successors_.clear();
      space.expand(batch, successors_);
      if (successors_.size() > 2 * ideal_words) {
        batch_ = std::max<std::size_t>(batch.count / 4, 1);
      } else if (batch.count == batch_ && successors_.size() < ideal_words / 2) {
        batch_ = std::min(2 * batch_, ideal_words / 4);
      }
      take(successors_.keys(from.words));
    }
  }

 private:
  KeyList successors_;
  std::size_t batch_ = 16;
};

}  // namespace fewest
