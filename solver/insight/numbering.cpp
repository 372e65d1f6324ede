#include "solver/insight/numbering.hpp"

#include <fewest/bits.hpp>
#include <fewest/cpu.hpp>

namespace fewest {

Numbering::Numbering(Watch& watch, Array<Word> keys, std::size_t words)
    : ranked_(watch),
      runs_(watch),
      index_(watch, words),
      keys_{keys.data(), keys.size() / words, words} {
  if (keys_.count >= no_id) throw GaveUp(Limit::memory);
  const Word largest = words == 1 ? std::ranges::max(keys) : ~Word{0};
  if (largest / 64 < keys_.count) {
    ranked_ = std::move(keys);
    rank(largest);
    return;
  }
  constexpr std::size_t batch = 1024;
  index_.reserve(keys_.count);
  Buffer<Id> ids;
  for (std::size_t first = 0; first < keys_.count; first += batch) {
    index_.insert(keys_.slice(first, batch), ids);
    watch.pace(batch);
  }
  keys_ = index_.keys();
}

/// Fills the bit array, which ends in an empty run, and sorts the keys by reading it.
void Numbering::rank(Word largest) {
  Run* const runs = runs_.extend(largest / 64 + 2);
  for (const Word key : ranked_) runs[key / 64].bits |= Word{1} << key % 64;
  std::size_t count = 0;
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    runs[run].before = count;
    for (Word bits = runs[run].bits; bits != 0; bits &= bits - 1) {
      ranked_[count++] = 64 * run + static_cast<Word>(std::countr_zero(bits));
    }
  }
}

void Numbering::find(Keys keys, Buffer<Id>& ids) const {
  const auto absent = static_cast<Id>(keys_.count);
  if (runs_.size() == 0) {
    index_.find(keys, ids);
    for (Id& id : ids) id = std::min(id, absent);
    return;
  }
  with_best_cpu(
      [keys, absent, out = ids.resize(keys.count), runs = runs_.data(), last = runs_.size() - 1] {
        for (std::size_t i = 0; i < keys.count; ++i) {
          const Word key = keys.data[i];
          const Run& run = runs[std::min<Word>(key / 64, last)];
          const auto below = static_cast<Word>(std::popcount(run.bits & low_bits(key % 64)));
          out[i] = (run.bits >> key % 64 & 1) != 0 ? static_cast<Id>(run.before + below) : absent;
        }
      });
}

}  // namespace fewest
