#include "solver/visited/tables/key_set.hpp"

#include "solver/runtime/limits.hpp"
#include "solver/visited/tables/probing.hpp"

namespace fewest {
namespace {

constexpr std::size_t look_ahead = 24;

constexpr std::size_t line_words = 8;

/// A set may hold one partition, whose keys agree in the top bits of their hashes.
std::size_t home(Word hash, std::size_t capacity) { return scale(std::rotl(hash, 16), capacity); }

void with_narrow_width(std::size_t words, const auto& loop) {
  words == 1 ? loop(Width<1>{}) : loop(Width<2>{});
}

/// Both give the slot that holds a one-word key or is free for it, or null in a rare crowded case.
Word* glance_at_slot(Word* slot, Word key) {
  return (*slot | (key & -if_zero(*slot))) == key ? slot : nullptr;
}

Word* glance_at_line(Word* line, Word key) {
  Word before = 0;  // a line fills from its start, so this counts the slots before the right one
  Word after = 0;
  for (Word i = 0; i < line_words; ++i) {
    before += line[i] != 0 ? 1 : 0;
    after |= line[i] == key ? i + line_words : 0;
  }
  const Word at = std::min(before, after ^ line_words);
  return at < line_words ? line + at : nullptr;
}

}  // namespace

Word* KeySet::slots() const {
  const auto address = reinterpret_cast<std::uintptr_t>(slots_.data());
  return slots_.data() + (0 - address / sizeof(Word)) % line_words;
}

/// A large set is fuller than a small one, and its one-word keys start their search at a line's
/// first slot.
template <bool Large>
Word* KeySet::insert(auto width, Keys keys, Word* out) {
  constexpr bool one_word = std::is_same_v<decltype(width), Width<1>>;
  const std::size_t words = width.words();
  const std::size_t capacity = capacity_;
  Word* const table = slots();
  const auto first_slot = [&](std::size_t i) {
    const Word hash = width.hash(keys.data + i * words);
    const std::size_t at = Large ? home(hash, capacity) : small_home(hash, capacity);
    return table + (Large && one_word ? at / line_words * line_words : at * words);
  };
  // Rounds pay for their set-up on all but a few keys; 0 is no entry, and is left to the loop.
  for (ProbeRun run; !Large && one_word && keys.count >= 32;) {
    const std::size_t count = std::min(ProbeRun::size, keys.count);
    Word zeros = 0;
    for (std::size_t i = 0; i < count; ++i) zeros |= if_zero(run.entries[i] = keys.data[i]);
    if (zeros != 0) break;
    out = run.insert<true>(count, table, capacity, out);
    keys = keys.slice(count, keys.count);
  }
  for (std::size_t i = 0; Large && i < std::min(look_ahead, keys.count); ++i)
    __builtin_prefetch(first_slot(i), 1);
  for (std::size_t i = 0; i < keys.count; ++i) {
    if (Large && i + look_ahead < keys.count) {
      __builtin_prefetch(first_slot(i + look_ahead), 1);
      __builtin_prefetch(first_slot(i + look_ahead) + line_words, 1);
    }
    const Word* key = keys.data + i * words;
    width.copy(key, out);
    if (width.is_zero(key)) [[unlikely]] {
      out += std::exchange(has_zero_, true) ? 0 : words;
      continue;
    }
    Word* slot = nullptr;
    if (one_word)
      slot = Large ? glance_at_line(first_slot(i), *key) : glance_at_slot(first_slot(i), *key);
    if (slot == nullptr) {
      for (slot = first_slot(i); !width.is_zero(slot) && !width.equal(slot, key);) {
        slot = slot + words == table + capacity * words ? table : slot + words;
      }
    }
    out += one_word ? if_zero(*slot) : width.is_zero(slot) ? words : 0;
    width.copy(key, slot);
  }
  return out;
}

void KeySet::insert(Keys keys, KeyList& fresh) {
  if (is_wide()) {
    thread_local Buffer<Id> unused;
    const std::size_t old = wide_.size();
    wide_.insert(keys, unused);
    return fresh.append(wide_.keys().slice(old, keys.count));
  }
  if (size_ + keys.count > max_size_) grow(size_ + keys.count);
  with_narrow_width(words_, [&](auto width) {
    Word* const first = fresh.room(keys.count * width.words() + 1);
    Word* const last = capacity_ * width.words() <= cached_words_
                           ? insert<false>(width, keys, first)
                           : with_widest_vectors([&] { return insert<true>(width, keys, first); });
    size_ += static_cast<std::size_t>(last - first) / width.words();
    fresh.end_at(last);
  });
}

void KeySet::reset(std::size_t expected) {
  if (is_wide()) {
    wide_.clear();
    return wide_.reserve(expected);
  }
  max_size_ = std::max<std::size_t>(expected, 16);
  const bool small = 4 * max_size_ * words_ <= cached_words_;
  const std::size_t wanted = small ? 4 * max_size_ : max_size_ + max_size_ / 4 + 1;
  capacity_ = (wanted + line_words - 1) / line_words * line_words;
  size_ = 0;
  has_zero_ = false;
  const std::size_t needed = capacity_ * words_ + line_words;
  if (needed > slots_.size()) {
    slots_ = {};
    slots_ = Buffer<Word>(needed);
  } else {
    std::fill_n(slots_.data(), needed, 0);
  }
}

void KeySet::grow(std::size_t needed) {
  KeySet larger(words_, cached_words_);
  larger.reset(needed * words_ < cached_words_ / 8 ? 4 * needed : needed + needed / 2);
  KeyList unused;
  for_each([&](Keys keys) {
    unused.clear();
    larger.insert(keys, unused);
    pace(keys.count);
  });
  *this = std::move(larger);
}

void KeySet::for_each(Visitor<Keys> visit) const {
  constexpr std::size_t run = 1024;
  for (std::size_t first = 0; first < wide_.size(); first += run)
    visit(wide_.keys().slice(first, run));
  KeyList held;
  for (std::size_t first = 0; first < capacity_; first += run) {
    const Keys slots = Keys{this->slots(), capacity_, words_}.slice(first, run);
    Word* out = held.resize(slots.count * words_);
    with_narrow_width(words_, [&](auto width) {
      for (std::size_t i = 0; i < slots.count; ++i) {
        width.copy(slots[i], out);
        out += width.words() * static_cast<std::size_t>(!width.is_zero(slots[i]));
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
