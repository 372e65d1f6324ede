#include "solver/tables/key_set.hpp"

#include "solver/tables/hashing.hpp"

namespace fewest {
namespace {

constexpr std::size_t cached_words = 1 << 15;
constexpr std::size_t look_ahead = 24;

/// A set may hold one partition, whose keys agree in the top bits of their hashes.
std::size_t home(Word hash, std::size_t capacity) { return scale(std::rotl(hash, 16), capacity); }

}  // namespace

void KeySet::insert(Keys keys, KeyList& fresh) {
  if (size_ + keys.count > max_size_) grow(size_ + keys.count);
  with_width(words_, [&](auto width) {
    const std::size_t words = width.words();
    const std::size_t capacity = capacity_;
    const bool in_cache = capacity * words <= cached_words;
    Word* const slots = slots_.as<Word>();
    Word* const first_fresh = fresh.room(keys.count * words);
    Word* out = first_fresh;

    const auto prefetch = [&](std::size_t i) {
      const Word* slot = slots + home(width.hash(keys.data + i * words), capacity) * words;
      __builtin_prefetch(slot, 1);
      __builtin_prefetch(slot + 8, 1);
    };
    for (std::size_t i = 0; !in_cache && i < std::min(look_ahead, keys.count); ++i) prefetch(i);
    for (std::size_t i = 0; i < keys.count; ++i) {
      if (!in_cache && i + look_ahead < keys.count) prefetch(i + look_ahead);
      const Word* key = keys.data + i * words;
      if (width.is_zero(key)) [[unlikely]] {
        if (std::exchange(has_zero_, true)) continue;
      } else {
        Word* slot = slots + home(width.hash(key), capacity) * words;
        while (!width.is_zero(slot) && !width.equal(slot, key)) {
          slot = slot + words == slots + capacity * words ? slots : slot + words;
        }
        if (!width.is_zero(slot)) continue;
        width.copy(key, slot);
      }
      width.copy(key, out);
      out += words;
    }
    size_ += static_cast<std::size_t>(out - first_fresh) / words;
    fresh.end_at(out);
  });
}

void KeySet::resize(std::size_t expected) {
  const bool small = 4 * expected * words_ <= cached_words;
  max_size_ = expected;
  capacity_ = small ? 4 * expected : expected + expected / 4 + 1;
  size_ = 0;
  has_zero_ = false;
}

void KeySet::reset(std::size_t expected) {
  resize(std::max<std::size_t>(expected, 16));
  const std::size_t needed = capacity_ * words_ * sizeof(Word);
  if (needed > slots_.bytes()) {
    slots_ = {};
    slots_ = Block(*watch_, needed);
  } else {
    std::memset(slots_.as<Word>(), 0, needed);
  }
}

void KeySet::grow(std::size_t needed) {
  KeySet larger(*watch_, words_);
  larger.reset(needed * words_ < cached_words / 8 ? 4 * needed : needed + needed / 2);
  KeyList unused;
  for_each([&](Keys keys) {
    unused.clear();
    larger.insert(keys, unused);
  });
  *this = std::move(larger);
}

void KeySet::for_each(Visitor<Keys> visit) const {
  constexpr std::size_t run = 1024;
  KeyList held;
  for (std::size_t first = 0; first < capacity_; first += run) {
    const Keys slots = Keys{slots_.as<Word>(), capacity_, words_}.slice(first, run);
    Word* out = held.resize(slots.count * words_);
    with_width(words_, [&](auto width) {
      for (std::size_t i = 0; i < slots.count; ++i) {
        width.copy(slots[i], out);
        out += width.is_zero(slots[i]) ? 0 : width.words();
      }
    });
    held.end_at(out);
    visit(held.keys(words_));
  }
  if (has_zero_) {
    const std::array<Word, max_key_words> zero{};
    visit({zero.data(), 1, words_});
  }
}

}  // namespace fewest
