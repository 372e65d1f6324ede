// Layers of a space with a dense index, as bit arrays. An index costs one bit while layers are
// narrow, two more for a path through reversible moves, and one more plus one a thread once a layer
// is wide. A path through one-way moves costs each state's key instead.
#pragma once

#include <fewest/cpu.hpp>

#include "solver/visited/key_guess.hpp"
#include "solver/visited/layer_log.hpp"
#include "solver/visited/quicker.hpp"
#include "solver/visited/tables/widths.hpp"

namespace fewest {

class DenseStore final : public Store {
 public:
  /// Every index is below `size`. Where the space has no dense size, there is a `guess`.
  DenseStore(const Problem& problem, std::uint64_t size, Keep keep, std::optional<KeyGuess> guess)
      : Store(problem),
        size_(size),
        guess_(guess),
        key_is_index_(!space_.numbering && (!guess || guess->is_identity())),
        seen_((size + 63) / 64) {
    if (keep == Keep::all && traits_.reversible) {
      for (BitArray& marks : marks_) marks = BitArray(seen_.size());
    } else if (keep == Keep::all) {
      log_.emplace(key_is_index_ ? std::max(bits_for(size), 1U) : traits_.key_bits);
    }
  }

  /// The least memory that the bit arrays take.
  static std::uint64_t bytes_needed(std::uint64_t size, bool reversible, Keep keep) {
    return size / 8 * (keep == Keep::all && reversible ? 5 : 3);
  }

  /// The bits of keys that have proved the guess wrong, or 0. The store is of no further use then.
  Word misfit() const { return misfit_; }

  std::uint64_t advance(bool /*last*/) override {
    ++depth_;
    if (width_ >= least_wide && width_ >= words_in_use() / words_per_wide_state) {
      advance_bits();
    } else {
      advance_list();
    }
    states_ += width_;

    if (log_ && misfit_ == 0) record_newest();
    return width_;
  }

  void scan(std::size_t depth, Scan visit) override {
    if (depth != depth_) {
      log_.value().scan(depth, context_.workers, visit);
    } else if (wide_) {
      sweep(frontier_, 0, [&](Keys indices, Worker worker) {
        visit(keys_of(indices, scratch_[worker]), worker);
      });
    } else {
      visit(list(depth), 0);
    }
  }

  Keys list(std::size_t depth) override {
    if (depth == depth_) return wide_ ? Keys{} : list_.keys(traits_.words());
    return log_ ? log_->list(depth) : Keys{};
  }

  bool look_up(std::size_t depth, Keys neighbours, KeyList& out) override {
    if (log_) return false;
    const Keys indices = numbered(neighbours, scratch_[0]);
    const Word* marks = depth_marks(depth);
    for (std::size_t i = 0; i < indices.count; ++i) {
      const Word index = indices.data[i];
      if (index >= size_ || (guess_ && (neighbours.data[i] & ~guess_->mask()) != 0)) continue;
      const bool there = marks != nullptr
                             ? test(marks, index)
                             : test(seen_.data(), index) && !test(marks_[0].data(), index) &&
                                   !test(marks_[1].data(), index);
      if (there) out.append(neighbours.slice(i, 1));
    }
    return true;
  }

 private:
  static constexpr std::size_t task_words = 1024;

  // A wide layer pays for a pass over the arrays, and earns it back in locality and threads.
  static constexpr std::uint64_t least_wide = 8192;
  static constexpr std::uint64_t words_per_wide_state = 5;
  static constexpr std::size_t worth_sifting = 64;

  static bool test(const Word* bits, Word index) {
    return (bits[index / 64] >> index % 64 & 1) != 0;
  }

  /// By bytes, since neighbouring indices in one word would each wait for the other's store.
  static void set_all(Word* bits, Keys indices) {
    static_assert(std::endian::native == std::endian::little);
    with_best_cpu([bits, indices] {
      auto* const bytes = reinterpret_cast<unsigned char*>(bits);
      for (const Word index : std::span(indices.data, indices.count)) {
        bytes[index / 8] |= static_cast<unsigned char>(1U << index % 8);
      }
    });
  }

  using BitArray = Buffer<Word>;
  struct Scratch {
    Batches batches;
    KeyList members, keys, indices;
    Edges edges;
    Word largest = 0;  // no index met is larger
    BitArray reached;  // successors of a wide layer; with one for each worker, nothing is atomic
  };

  Keys numbered(Keys keys, Scratch& scratch) const {
    if (key_is_index_) return keys;
    Word* const out = scratch.indices.resize(keys.count);
    guess_ ? guess_->to_indices(keys, out) : space_.numbering.to_index(keys, out);
    return scratch.indices.keys(1);
  }

  /// Empty if one of them does not fit.
  [[gnu::always_inline]] Keys indices_of(Keys keys, Scratch& scratch) const {
    Word last = 0;
    if (guess_) {
      last = bits_in(keys);
      if ((last & ~guess_->mask()) != 0) [[unlikely]] {
        misfit_ |= last;
        return {};
      }
      if (!key_is_index_) last = guess_->index_of(last);
    }
    keys = numbered(keys, scratch);
    if (!guess_) last = largest(keys);
    if (last >= size_) [[unlikely]]
      refuse_index(last, size_);
    scratch.largest = std::max(scratch.largest, last);
    return keys;
  }

  Keys keys_of(Keys indices, Scratch& scratch) const {
    if (key_is_index_) return indices;
    Word* const out = scratch.keys.resize(indices.count * traits_.words());
    guess_ ? guess_->to_keys(indices, out) : space_.numbering.to_keys(indices, out);
    return scratch.keys.keys(traits_.words());
  }

  Word* depth_marks(std::size_t depth) const {
    return depth % 3 == 0 ? nullptr : marks_[depth % 3 - 1].data();
  }

  /// Without a numbering, the arrays may be far larger than the space; the rest is left
  /// untouched.
  std::size_t words_in_use() const {
    Word last = space_.numbering ? size_ - 1 : 0;
    for (const Scratch& worker : scratch_) last = std::max(last, worker.largest);
    return last / 64 + 1;
  }

  /// Adds the keys not yet seen to the next list. There may be millions of layers of a few states,
  /// whose time would otherwise go into calls.
  [[gnu::always_inline]] void admit(Keys keys) {
    const Keys indices = indices_of(keys, scratch_[0]);
    if (indices.count >= worth_sifting) return admit_many(keys, indices);
    admit_each(keys, indices, indices.count, std::identity{});
  }

  void admit_many(Keys keys, Keys indices) {
    quicker_.run(indices.count, [&](std::size_t way) {
      way == 0 ? admit_by_sifting(keys, indices) : admit_by_branching(keys, indices);
    });
  }

  /// On open ground, new keys come in a pattern that the processor learns.
  void admit_by_branching(Keys keys, Keys indices) {
    std::size_t* const unseen = unseen_.resize(indices.count);
    const std::size_t count = with_best_cpu([seen = seen_.data(), indices, unseen] {
      std::size_t found = 0;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < indices.count; ++i) {
        const Word index = indices.data[i];
        if (test(seen, index)) [[likely]]
          continue;
        seen[index / 64] |= Word{1} << index % 64;
        unseen[found++] = i;
      }
      return found;
    });
    Word* const marks = depth_marks(depth_);
    for (std::size_t i = 0; i < count && marks != nullptr; ++i)
      marks[indices.data[unseen[i]] / 64] |= Word{1} << indices.data[unseen[i]] % 64;
    with_width(keys.words, [=, out = next_list_.extend(count * keys.words)](auto width) {
      for (std::size_t i = 0; i < count; ++i)
        width.copy(keys.data + unseen[i] * width.words(), out + i * width.words());
    });
  }

  /// Most keys are old. Sifting those out only reads, so its cache misses overlap.
  void admit_by_sifting(Keys keys, Keys indices) {
    std::size_t* const unseen = unseen_.resize(indices.count);
    const std::size_t count = with_best_cpu([seen = seen_.data(), indices, unseen] {
      std::size_t found = 0;
      for (std::size_t i = 0; i < indices.count; ++i) {
        unseen[found] = i;
        found += test(seen, indices.data[i]) ? 0U : 1U;
      }
      return found;
    });
    admit_each(keys, indices, count, [unseen](std::size_t i) { return unseen[i]; });
  }

  [[gnu::always_inline]] void admit_each(Keys keys, Keys indices, std::size_t count, auto place) {
    Word* const seen = seen_.data();
    Word* const marks = depth_marks(depth_);
    Word* const first = next_list_.room(count * keys.words);
    next_list_.end_at(with_width(keys.words, [=](auto width) {
      Word* out = first;
      for (std::size_t i = 0; i < count; ++i) {
        const Word index = indices.data[place(i)];
        const Word fresh = ~seen[index / 64] & Word{1} << index % 64;
        seen[index / 64] |= fresh;
        if (marks != nullptr) marks[index / 64] |= fresh;
        width.copy(keys.data + place(i) * width.words(), out);
        out += width.words() * (fresh >> index % 64);
      }
      return out;
    }));
  }

  void advance_list() {
    if (std::exchange(wide_, false)) {
      std::mutex mutex;
      list_.clear();
      sweep(frontier_, 0, [&](Keys indices, Worker worker) {
        const Keys keys = keys_of(indices, scratch_[worker]);
        const std::lock_guard lock(mutex);
        list_.append(keys);
      });
    }
    next_list_.clear();
    if (depth_ == 0) admit(starts_);
    scratch_[0].batches.expand(space_, list_.keys(starts_.words), [this](Keys successors) {
      admit(successors);
      pace(successors.count + 1);
    });
    list_.swap(next_list_);
    width_ = list_.keys(starts_.words).count;
  }

  void advance_bits() {
    if (!std::exchange(wide_, true)) widen();
    // Near the end it is cheaper to ask each unseen state whether it borders on the frontier. That
    // needs every index to be a state, which only a numbering of its own promises.
    if (traits_.reversible && space_.numbering && size_ - states_ < width_) {
      sweep(seen_, ~Word{0},
            [this](Keys unseen, Worker worker) { mark_if_adjacent(unseen, scratch_[worker]); });
    } else {
      sweep(frontier_, 0,
            [this](Keys indices, Worker worker) { mark_successors(indices, scratch_[worker]); });
    }
    width_ = merge_marks();
  }

  void widen() {
    if (frontier_.empty()) {
      frontier_ = BitArray(seen_.size());
      scratch_[0].reached = BitArray(seen_.size());
      while (scratch_.size() < context_.workers.count() &&
             context_.memory().has_room(2 * seen_.bytes())) {
        scratch_.emplace_back().reached = BitArray(seen_.size());
        context_.workers.note_overhead(seen_.bytes());
      }
    } else {
      std::memset(frontier_.data(), 0, words_in_use() * sizeof(Word));
    }
    set_all(frontier_.data(), indices_of(list_.keys(traits_.words()), scratch_[0]));
  }

  void mark_successors(Keys indices, Scratch& scratch) const {
    scratch.batches.expand(space_, keys_of(indices, scratch), [&](Keys successors) {
      set_all(scratch.reached.data(), indices_of(successors, scratch));
    });
  }

  void mark_if_adjacent(Keys indices, Scratch& scratch) const {
    space_.edges(keys_of(indices, scratch), scratch.edges);
    const Word* neighbours = indices_of(scratch.edges.targets.keys(traits_.words()), scratch).data;
    const Word* frontier = frontier_.data();
    Word* reached = scratch.reached.data();
    for (std::size_t i = 0, move = 0; i < indices.count; ++i) {
      Word adjacent = 0;
      for (; move < scratch.edges.ends[i]; ++move)
        adjacent |= Word{test(frontier, neighbours[move])};
      reached[indices.data[i] / 64] |= adjacent << indices.data[i] % 64;
    }
  }

  /// Makes what the workers reached, less what was seen before, the new frontier.
  std::uint64_t merge_marks() {
    constexpr std::size_t run = 4 * task_words;
    const std::size_t array_words = words_in_use();
    std::atomic<std::uint64_t> width{0};
    context_.workers.run((array_words + run - 1) / run, [&](std::size_t task, Worker) {
      const std::size_t first = task * run;
      const std::size_t count = std::min(run, array_words - first);
      Word* const frontier = frontier_.data() + first;
      Word* const seen = seen_.data() + first;
      Word* const marks = depth_marks(depth_);
      width += with_widest_vectors([&] {
        std::fill_n(frontier, count, 0);
        for (const Scratch& worker : scratch_) {
          Word* const reached = worker.reached.data() + first;
          for (std::size_t i = 0; i < count; ++i)
            frontier[i] |= std::exchange(reached[i], 0) & ~seen[i];
        }
        for (std::size_t i = 0; i < count; ++i) seen[i] |= frontier[i];
        for (std::size_t i = 0; marks != nullptr && i < count; ++i) marks[first + i] |= frontier[i];
        std::uint64_t found = 0;
        for (std::size_t i = 0; i < count; ++i)
          found += static_cast<Word>(std::popcount(frontier[i]));
        return found;
      });
    });
    return width;
  }

  /// Visits the indices of the set bits, or of the clear ones if `flip` is all ones.
  void sweep(const BitArray& bits, Word flip, Visitor<Keys, Worker> visit) {
    constexpr std::size_t batch = 512;
    const std::size_t array_words = words_in_use();
    const std::size_t tasks = (array_words + task_words - 1) / task_words;
    std::atomic<std::size_t> next{0};
    // Memory may allow fewer workers than there are threads, so the workers are handed out here.
    context_.workers.run(scratch_.size(), [&](Worker worker, Worker) {
      Word* const members = scratch_[worker].members.resize(batch + 64);
      std::size_t count = 0;
      const auto flush = [&] {
        while (count > 0 && members[count - 1] >= size_) --count;
        visit({members, std::exchange(count, 0), 1}, worker);
        poll();
      };
      for (std::size_t task = next++; task < tasks && misfit_ == 0; task = next++) {
        const std::size_t end = std::min((task + 1) * task_words, array_words);
        for (std::size_t at = task * task_words; at < end;) {
          with_best_cpu([&, words = bits.data()] {
            Word* out = members + count;
            std::size_t i = at;
            for (; i < end && out < members + batch; ++i) {
              Word word = words[i] ^ flip;
              if (word == 0) continue;
              // Eight at a time, wanted or not, which spares a mispredicted branch on most words.
              Word* const stop = out + std::popcount(word);
              for (; out < stop; out += 8) {
                for (std::size_t k = 0; k < 8; ++k, word &= word - 1) {
                  out[k] = 64 * i + static_cast<Word>(std::countr_zero(word));
                }
              }
              out = stop;
            }
            at = i;
            count = static_cast<std::size_t>(out - members);
          });
          if (count >= batch) flush();
        }
      }
      flush();
    });
  }

  void record_newest() {
    std::mutex mutex;
    scan(depth_, [&](Keys keys, Worker) {
      const std::lock_guard lock(mutex);
      log_.value().add(keys);
    });
    log_.value().end_layer();
  }

  std::uint64_t size_;
  std::optional<KeyGuess> guess_;
  Buffer<std::size_t> unseen_;
  Quicker quicker_;
  bool key_is_index_;
  mutable std::atomic<Word> misfit_{0};

  std::size_t depth_ = ~std::size_t{0};
  std::uint64_t width_ = 0;
  std::uint64_t states_ = 0;
  bool wide_ = false;

  BitArray seen_;
  std::array<BitArray, 2> marks_;  // depth 1 and 2, modulo 3: enough to tell neighbours apart
  std::optional<LayerLog> log_;
  KeyList list_, next_list_;  // the newest layer's keys while it is narrow
  BitArray frontier_;         // its indices while it is wide
  std::vector<Scratch> scratch_{1};
};

}  // namespace fewest
