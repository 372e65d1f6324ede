#include "solver/visited/tables/key_index.hpp"

#include "solver/runtime/limits.hpp"
#include "solver/visited/tables/hashing.hpp"
#include "solver/visited/tables/widths.hpp"

namespace fewest {
namespace {

constexpr std::size_t cached_slots = 1 << 17;

// Clearing the directory for this many indices costs about as much as hashing one key.
constexpr std::uint64_t indices_per_key = 1024;
constexpr std::size_t least_paged = 128;  // and up to this many keys' worth is paid at once

/// Where a hash goes in a table of a power of two slots. Its top bits give the place, and the rest
/// a mark that spares most comparisons of keys.
struct Layout {
  explicit Layout(std::size_t slots) : last(slots - 1), bits(std::countr_zero(slots)) {}
  std::size_t home(std::uint32_t hash) const { return Word{hash} << 32 >> (64 - bits); }
  std::uint32_t mark(std::uint32_t hash) const {
    return static_cast<std::uint32_t>(Word{hash} << bits);
  }

  std::size_t last;
  int bits;
};

constexpr std::size_t run_of_keys = 64;
using Hashes = std::array<std::uint32_t, run_of_keys>;

/// Hashes a run of keys, and starts to fetch their slots.
void prepare(auto width, Keys keys, const std::uint32_t* slots, Layout layout, Hashes& hashes) {
  for (std::size_t i = 0; i < keys.count; ++i) {
    hashes[i] = middle_of(width.hash(keys.data + i * width.words()));
    __builtin_prefetch(&slots[layout.home(hashes[i])]);
  }
}

}  // namespace

void KeyIndex::turn_paged() {
  slots_ = {};
  directory_ = Buffer<Id>(dense_size_ / page_ids + 1);
  const Buffer<Word> known = std::move(keys_);
  Buffer<Id> ids;
  size_ = 0;
  insert_paged(known.data(), known.size(), ids.resize(known.size()));
}

void KeyIndex::insert_paged(const Word* keys, std::size_t count, Id* ids) {
  keys_.room(count);
  pages_.room((page_count_ + count) * page_ids);  // it stays empty: its room is used
  Id* const directory = directory_.data();
  Id* const pages = pages_.data();
  Word* const known = keys_.data();
  const Word limit = dense_size_;
  auto size = static_cast<Id>(size_);
  Id page_count = page_count_;
  // Whether a key or a page is new cannot be guessed, so there is no branch on it.
  for (std::size_t i = 0; i < count; ++i) {
    const Word key = keys[i];
    if (key >= limit) [[unlikely]]
      refuse_index(key, limit);
    Id& page = directory[key / page_ids];
    const Id is_new_page = page == 0 ? 1 : 0;
    page |= page_count * is_new_page;
    page_count += is_new_page;
    Id& slot = pages[page * page_ids + key % page_ids];
    const Id is_new = slot == 0 ? 1 : 0;
    known[size] = key;
    size += is_new;
    slot |= size * is_new;
    ids[i] = slot - 1;
  }
  keys_.extend(size - std::exchange(size_, size));
  page_count_ = page_count;
}

void KeyIndex::probe(Keys keys, Buffer<Id>& ids, const auto& on_absent) const {
  Id* const out = ids.resize(keys.count);
  Slot* const slots = slots_.data();
  const Layout layout(slots_.size());
  const Word* const known = keys_.data();
  with_width<5>(words_, [&](auto width) {
    Hashes hashes;
    for (std::size_t first = 0; first < keys.count; first += run_of_keys) {
      const Keys run = keys.slice(first, run_of_keys);
      prepare(width, run, slots, layout, hashes);
      // A hit costs two cache misses, the slot and then its key; each kind overlaps in a pass.
      for (std::size_t i = 0; i < run.count && layout.last * width.words() > cached_slots; ++i) {
        const std::size_t after = slots[layout.home(hashes[i])] ^ layout.mark(hashes[i]);
        const Word* const end = known + (after - 1 < layout.last ? after : 1) * width.words();
        __builtin_prefetch(end - 1);
        if (width.words() > 2) __builtin_prefetch(end - width.words());
      }
      for (std::size_t i = 0; i < run.count; ++i) {
        const Word* key = run.data + i * width.words();
        const Slot mark = layout.mark(hashes[i]);
        for (std::size_t at = layout.home(hashes[i]);; at = (at + 1) & layout.last) {
          if (slots[at] == 0) {
            out[first + i] = on_absent(width, key, mark, slots[at]);
            break;
          }
          const Id id = out[first + i] = (slots[at] ^ mark) - 1;
          if (id < layout.last && width.equal(known + id * width.words(), key)) break;
        }
      }
    }
  });
}

void KeyIndex::insert_hashed(Keys keys, Buffer<Id>& ids) {
  reserve(size_ + keys.count);
  if (is_paged()) {
    insert_paged(keys.data, keys.count, ids.resize(keys.count));
    return;
  }
  keys_.room(keys.count * words_);
  probe(keys, ids, [this](auto width, const Word* key, Slot mark, Slot& slot) {
    width.copy(key, keys_.extend(width.words()));
    slot = mark | static_cast<Id>(++size_);
    return static_cast<Id>(size_ - 1);
  });
}

void KeyIndex::insert_all(Keys keys) {
  constexpr std::size_t run = 4096;
  reserve(size_ + keys.count);
  Buffer<Id> unused;
  for (std::size_t first = 0; first < keys.count; first += run) {
    insert(keys.slice(first, run), unused);
    pace(run);
  }
}

void KeyIndex::find(Keys keys, Buffer<Id>& ids) const {
  if (is_paged()) {
    std::transform(keys.data, keys.data + keys.count, ids.resize(keys.count), [this](Word key) {
      const Id page = key < dense_size_ ? directory_.data()[key / page_ids] : 0;
      return pages_[page * page_ids + key % page_ids] - 1;
    });
  } else if (slots_.size() == 0) {
    std::fill_n(ids.resize(keys.count), keys.count, no_id);
  } else {
    probe(keys, ids, [](const auto&...) { return no_id; });
  }
}

void KeyIndex::clear() {
  keys_.clear();
  std::ranges::fill(slots_, Slot{});
  size_ = 0;
}

void KeyIndex::reserve(std::size_t keys) {
  const auto fits = [&](std::size_t slots) {
    return keys < (slots <= cached_slots ? slots / 2 : slots / 4 * 3);
  };
  if (is_paged() || fits(slots_.size())) return;
  // The directory costs its whole size, so it waits until the search has shown that it is not tiny.
  if (dense_size_ != 0 && keys + least_paged >= dense_size_ / indices_per_key) {
    turn_paged();
    return;
  }
  if (keys >= no_id) throw LimitReached(Limit::memory);
  std::size_t capacity = std::max<std::size_t>(slots_.size(), 256);
  while (!fits(capacity)) capacity *= capacity < cached_slots ? 4 : 2;

  Buffer<Slot> larger(capacity);
  Slot* const slots = larger.data();
  const Layout layout(capacity);
  with_width<5>(words_, [&](auto width) {
    Hashes hashes;
    for (std::size_t first = 0; first < size_; first += run_of_keys) {
      const Keys run = this->keys().slice(first, run_of_keys);
      prepare(width, run, slots, layout, hashes);
      for (std::size_t i = 0; i < run.count; ++i) {
        std::size_t at = layout.home(hashes[i]);
        while (slots[at] != 0) at = (at + 1) & layout.last;
        slots[at] = layout.mark(hashes[i]) | static_cast<Id>(first + i + 1);
      }
      if ((first + run_of_keys) % cached_slots == 0) poll();  // billions of keys take seconds
    }
  });
  slots_ = std::move(larger);
}

}  // namespace fewest
