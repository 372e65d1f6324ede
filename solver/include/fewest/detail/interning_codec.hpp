// States to ids and back, for a puzzle without `decode` or with keys of varying length.
// Each state costs its key, its State unless it can be decoded, and 20 to 40 bytes of table.
#pragma once

#include <fewest/detail/members.hpp>

#include <atomic>
#include <mutex>

namespace fewest::detail {

template <class P>
class InterningCodec {
  using State = typename P::State;
  using Key = KeyOf<P>;
  static constexpr bool keeps_state = has_encode<P> && !has_decode<P>;
  struct Nothing {
    explicit Nothing(const State& /*unused*/) {}
  };
  struct Entry {
    Key key;
    [[no_unique_address]] std::conditional_t<keeps_state, State, Nothing> state;
  };

  static std::string_view bytes_of(const Key& key) {
    if constexpr (ByteString<Key>) {
      return {reinterpret_cast<const char*>(key.data()), key.size() * sizeof(*key.data())};
    } else {
      return {reinterpret_cast<const char*>(&key), sizeof(Key)};
    }
  }

  /// One part of the table. Looking up takes no lock, as most successors are already known; so
  /// entries never move, and outgrown tables stay alive.
  class alignas(64) Shard {
   public:
    static constexpr Word absent = ~Word{0};

    const Entry& entry(Word number) const {
      const auto block = static_cast<std::size_t>(std::bit_width(number / first_block + 1) - 1);
      return blocks_[block].load(std::memory_order_acquire)[number - block_start(block)];
    }

    void prefetch_slot(Word hash) const {
      if (const Table* table = table_.load(std::memory_order_acquire)) {
        __builtin_prefetch(&table->slots[hash & table->mask]);
      }
    }
    void prefetch_entry(Word hash) const {
      search(hash, [](const Entry& candidate) {
        __builtin_prefetch(&candidate);
        return true;
      });
    }

    Word intern(Word hash, Entry& fresh) {
      const auto same = [&](const Entry& old) { return bytes_of(old.key) == bytes_of(fresh.key); };
      if (const Word known = search(hash, same); known != absent) return known;
      const std::lock_guard lock(mutex_);
      if (const Word known = search(hash, same); known != absent) return known;
      if (count_ == block_start(storage_.size())) grow();
      storage_.back().push_back(std::move(fresh));
      tables_.back()->place(hash << 32 | ++count_);
      return count_ - 1;
    }

   private:
    static constexpr Word first_block = 8;
    static Word block_start(std::size_t block) { return first_block * ((Word{1} << block) - 1); }

    /// A slot holds 32 bits of the hash above the entry's number plus one.
    struct Table {
      explicit Table(Word size) : mask(size - 1), slots(size) {}
      void place(Word slot) {
        Word at = slot >> 32 & mask;
        while (slots[at].load(std::memory_order_relaxed) != 0) at = (at + 1) & mask;
        slots[at].store(slot, std::memory_order_release);
      }
      Word mask;
      std::vector<std::atomic<Word>> slots;
    };

    Word search(Word hash, const auto& accept) const {
      const Table* table = table_.load(std::memory_order_acquire);
      if (table == nullptr) return absent;
      for (Word at = hash & table->mask;; at = (at + 1) & table->mask) {
        const Word slot = table->slots[at].load(std::memory_order_acquire);
        if (slot == 0) return absent;
        const Word number = (slot & 0xffffffff) - 1;
        if (slot >> 32 == (hash & 0xffffffff) && accept(entry(number))) return number;
      }
    }

    void grow() {
      const std::size_t block = storage_.size();
      if (block == blocks_.size()) throw std::bad_alloc();
      auto table = std::make_unique<Table>(4 * first_block << block);
      if (block > 0) {
        for (const auto& slot : tables_.back()->slots) {
          if (slot != 0) table->place(slot);
        }
      }
      storage_.emplace_back().reserve(first_block << block);
      blocks_[block] = storage_.back().data();
      table_ = tables_.emplace_back(std::move(table)).get();
    }

    std::atomic<const Table*> table_{};
    std::array<std::atomic<const Entry*>, 27> blocks_{};
    alignas(64) std::mutex mutex_;
    Word count_ = 0;
    std::vector<std::vector<Entry>> storage_;
    std::vector<std::unique_ptr<Table>> tables_;
  };

 public:
  static constexpr bool interned = true;

  explicit InterningCodec(const P& puzzle) : puzzle_(puzzle) {}

  std::size_t key_bits() const { return 30 + shard_bits; }
  std::size_t words() const { return 1; }

  decltype(auto) load(const Word* id) const {
    if constexpr (keeps_state) {
      return (entry(*id).state);
    } else if constexpr (has_decode<P>) {
      return puzzle_.decode(entry(*id).key);
    } else {
      return (entry(*id).key);
    }
  }
  void prefetch(const Word* id) const { __builtin_prefetch(&entry(*id)); }

  bool matches(const State& state, const Word* id) const {
    return bytes_of(key_of(puzzle_, state)) == bytes_of(entry(*id).key);
  }
  bool before(const Word* a, const Word* b) const {
    return bytes_of(entry(*a).key) < bytes_of(entry(*b).key);
  }

  /// Appends ids to a list. States wait in a short queue, so that their cache misses overlap.
  class Writer {
   public:
    Writer(const InterningCodec& codec, KeyList& out) : codec_(codec), out_(out) {}

    void put(bool legal, const State& state) {
      if (!legal) return;
      waiting_.push_back({key_of(codec_.puzzle_, state), decltype(Entry::state)(state)});
      const Word hash = std::hash<std::string_view>{}(bytes_of(waiting_.back().key));
      hashes_[waiting_.size() - 1] = hash;
      shard(hash).prefetch_slot(hash);
      if (waiting_.size() == hashes_.size()) finish();
    }
    std::size_t words_written() const { return out_.size() + waiting_.size(); }

    [[gnu::noinline]] void finish() {
      for (std::size_t i = 0; i < waiting_.size(); ++i)
        shard(hashes_[i]).prefetch_entry(hashes_[i]);
      for (std::size_t i = 0; i < waiting_.size(); ++i) {
        const Word hash = hashes_[i];
        out_.push(shard(hash).intern(hash, waiting_[i]) << shard_bits | hash >> (64 - shard_bits));
      }
      waiting_.clear();
    }

   private:
    Shard& shard(Word hash) const { return codec_.shards_[hash >> (64 - shard_bits)]; }

    const InterningCodec& codec_;
    KeyList& out_;
    std::vector<Entry> waiting_;
    std::array<Word, 128> hashes_{};
  };

 private:
  static constexpr std::size_t shard_bits = 6;

  const Entry& entry(Word id) const { return shards_[id % shards_.size()].entry(id >> shard_bits); }

  const P& puzzle_;
  mutable std::array<Shard, 1U << shard_bits> shards_;
};

}  // namespace fewest::detail
