#include "solver/insight/numbering.hpp"

#include <fewest/cpu.hpp>

#include "solver/tables/hashing.hpp"

#include <numeric>

namespace fewest {
namespace {

constexpr std::size_t keys_per_bucket = 2;
/// This many keys of one word are compared at once, whatever bucket they are in.
constexpr std::size_t window = 4;
/// The cache misses of this many keys overlap.
constexpr std::size_t stretch = 128;

/// Calls `use(i, bucket)` for each key, once the bucket's entry and its keys have been prefetched.
void for_each_bucket(auto width, Keys keys, const Array<Id>& first_of_bucket, const Word* sorted,
                     const auto& use) {
  const Id* const first = first_of_bucket.data();
  const std::size_t bucket_count = first_of_bucket.size() - 1;
  std::array<std::size_t, stretch> buckets;
  for (std::size_t begin = 0; begin < keys.count; begin += stretch) {
    const std::size_t count = std::min(stretch, keys.count - begin);
    for (std::size_t i = 0; i < count; ++i) {
      buckets[i] = scale(width.hash(keys.data + (begin + i) * width.words()), bucket_count);
      __builtin_prefetch(first + buckets[i]);
    }
    for (std::size_t i = 0; i < count && sorted != nullptr; ++i) {
      __builtin_prefetch(sorted + first[buckets[i]] * width.words());
      __builtin_prefetch(sorted + first[buckets[i]] * width.words() + window - 1);
    }
    for (std::size_t i = 0; i < count; ++i) use(begin + i, buckets[i]);
  }
}

}  // namespace

Numbering::Numbering(Watch& watch, Array<Word> keys, std::size_t words)
    : words_(words),
      count_(keys.size() / words),
      keys_(std::move(keys)),
      runs_(watch),
      first_of_bucket_(watch) {
  if (count_ >= no_id - window) throw GaveUp(Limit::memory);
  const Word largest = words == 1 ? std::ranges::max(keys_) : ~Word{0};
  if (largest / 64 < count_) {
    rank(largest);
  } else {
    sort_by_hash(watch);
  }
}

/// Fills the bit array, which ends in an empty run, and sorts the keys by reading it.
void Numbering::rank(Word largest) {
  Run* const runs = runs_.extend(largest / 64 + 2);
  for (const Word key : keys_) runs[key / 64].bits |= Word{1} << key % 64;
  std::size_t count = 0;
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    runs[run].before = count;
    for (Word bits = runs[run].bits; bits != 0; bits &= bits - 1) {
      keys_[count++] = 64 * run + static_cast<Word>(std::countr_zero(bits));
    }
  }
}

void Numbering::sort_by_hash(Watch& watch) {
  Array<Word> sorted(watch, keys_.size() + window);
  Id* const next = first_of_bucket_.extend(count_ / keys_per_bucket + 2);
  with_width(words_, [&](auto width) {
    for_each_bucket(width, keys(), first_of_bucket_, nullptr,
                    [&](std::size_t, std::size_t bucket) { ++next[bucket]; });
    std::exclusive_scan(next, first_of_bucket_.end(), next, Id{0});
    for_each_bucket(
        width, keys(), first_of_bucket_, sorted.data(), [&](std::size_t i, std::size_t bucket) {
          width.copy(&keys_[i * width.words()], &sorted[next[bucket]++ * width.words()]);
          watch.pace(1);
        });
  });
  // Each entry has moved on to where the next bucket begins.
  std::shift_right(next, first_of_bucket_.end(), 1);
  next[0] = 0;
  keys_ = std::move(sorted);
}

void Numbering::find(Keys keys, Buffer<Id>& ids) const {
  if (runs_.size() != 0) {
    find_ranked(keys, ids.resize(keys.count));
  } else {
    find_hashed(keys, ids.resize(keys.count));
  }
}

void Numbering::find_ranked(Keys keys, Id* ids) const {
  with_best_cpu([keys, ids, absent = count_, runs = runs_.data(), last = runs_.size() - 1] {
    for (std::size_t i = 0; i < keys.count; ++i) {
      const Word key = keys.data[i];
      const Run& run = runs[std::min<Word>(key / 64, last)];
      const auto below = static_cast<Word>(std::popcount(run.bits & low_bits(key % 64)));
      ids[i] = static_cast<Id>((run.bits >> key % 64 & 1) != 0 ? run.before + below : absent);
    }
  });
}

void Numbering::find_hashed(Keys keys, Id* ids) const {
  const Word* const sorted = keys_.data();
  const Id* const first = first_of_bucket_.data();
  with_width(words_, [&](auto width) {
    const auto find_in = [=, absent = count_](std::size_t i, std::size_t bucket) {
      const Word* key = keys.data + i * width.words();
      std::size_t at = first[bucket];
      if (width.words() == 1) {
        unsigned matches = 1 << window;
        for (std::size_t k = 0; k < window; ++k) matches |= unsigned{sorted[at + k] == *key} << k;
        at += static_cast<std::size_t>(std::countr_zero(matches));
      }
      const std::size_t end = first[bucket + 1];
      while (at < end && !width.equal(sorted + at * width.words(), key)) ++at;
      ids[i] = static_cast<Id>(at < end ? at : absent);
    };
    with_best_cpu([&] { for_each_bucket(width, keys, first_of_bucket_, sorted, find_in); });
  });
}

}  // namespace fewest
