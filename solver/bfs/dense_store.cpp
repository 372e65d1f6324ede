#include "solver/bfs/dense_store.hpp"

#include <fewest/cpu.hpp>

#include "solver/views.hpp"

namespace fewest {
namespace {

constexpr std::size_t task_words = 1024;
constexpr std::size_t few_states = 32;

bool test(const Word* bits, Word index) { return (bits[index / 64] >> index % 64 & 1) != 0; }

/// By bytes, since neighbouring indices in one word would each wait for the other's store.
void set_all(Word* bits, Keys indices) {
  static_assert(std::endian::native == std::endian::little);
  with_best_cpu([bits, indices] {
    auto* const bytes = reinterpret_cast<unsigned char*>(bits);
    for (const Word index : std::span(indices.data, indices.count)) {
      bytes[index / 8] |= static_cast<unsigned char>(1U << index % 8);
    }
  });
}

}  // namespace

DenseStore::DenseStore(const Space& space, Keys starts, Keep keep, Context& context)
    : space_(space),
      traits_(space.traits()),
      context_(context),
      starts_(starts),
      seen_(context.watch, (traits_.dense_size + 63) / 64 * sizeof(Word)) {
  if (keep == Keep::all && traits_.reversible) {
    for (Block& marks : marks_) marks.grow(context.watch, seen_.bytes());
  } else if (keep == Keep::all) {
    log_.emplace(context.watch, traits_);
  }
}

std::uint64_t DenseStore::bytes_needed(const Traits& traits, Keep keep) {
  return traits.dense_size / 8 * (keep == Keep::all && traits.reversible ? 5 : 3);
}

Keys DenseStore::indices_of(Keys keys, Scratch& scratch) const {
  if (!traits_.key_is_index) {
    space_.to_index(keys, scratch.indices.resize(keys.count));
    keys = scratch.indices.keys(1);
  }
  scratch.largest = std::max(scratch.largest, require_declared_size(traits_, keys));
  return keys;
}

Keys DenseStore::keys_of(Keys indices, Scratch& scratch) const {
  if (traits_.key_is_index) return indices;
  space_.from_index(indices, scratch.keys.resize(indices.count * traits_.words()));
  return scratch.keys.keys(traits_.words());
}

Word* DenseStore::depth_marks(std::size_t depth) const {
  return depth % 3 == 0 ? nullptr : marks_[depth % 3 - 1].as<Word>();
}

/// Where keys are indices, the arrays may be far larger than the space; the rest is left untouched.
std::size_t DenseStore::words_in_use() const {
  Word last = traits_.key_is_index ? 0 : traits_.dense_size - 1;
  for (const Scratch& lane : scratch_) last = std::max(last, lane.largest);
  return last / 64 + 1;
}

std::uint64_t DenseStore::advance(bool /*last*/) {
  ++depth_;
  if (width_ <= few_states && traits_.key_is_index && !wide_ && depth_ > 0) {
    advance_few();
  } else if (width_ >= std::max<std::uint64_t>(words_in_use() / 16, 8192)) {
    // A wide layer pays for a pass over the arrays, and earns it back in locality and threads.
    advance_bits();
  } else {
    advance_list();
  }
  states_ += width_;

  if (log_) record_newest();
  return width_;
}

/// Adds the keys not yet seen to the next list.
void DenseStore::admit(Keys keys) {
  const Keys indices = indices_of(keys, scratch_[0]);
  Word* const seen = seen_.as<Word>();
  Word* const first = next_list_.room(keys.count * keys.words);
  Word* out = first;
  with_width(keys.words, [&](auto width) {
    for (std::size_t i = 0; i < keys.count; ++i) {
      const Word index = indices.data[i];
      const Word bits = seen[index / 64];
      seen[index / 64] = bits | Word{1} << index % 64;
      width.copy(keys.data + i * width.words(), out);
      out += width.words() * (~bits >> index % 64 & 1);
    }
  });
  next_list_.end_at(out);
}

/// There may be millions of layers of a few states, whose time goes into calls and loops, not into
/// the states. So where keys are their own index, one pass does all of it, in place.
void DenseStore::advance_few() {
  next_list_.clear();
  space_.expand({list_.data(), width_, 1}, next_list_);
  context_.watch.pace(next_list_.size() + 1);
  Word* const seen = seen_.as<Word>();
  Word* const marks = depth_marks(depth_);
  const Word size = traits_.dense_size;
  Word largest = scratch_[0].largest;
  Word* out = next_list_.data();
  for (const Word index : next_list_) {
    if (index >= size) [[unlikely]]
      require_declared_size(traits_, next_list_.keys(1));
    largest = std::max(largest, index);
    const Word fresh = ~seen[index / 64] & Word{1} << index % 64;
    seen[index / 64] |= fresh;
    if (marks != nullptr) marks[index / 64] |= fresh;
    *out = index;
    out += fresh != 0 ? 1 : 0;
  }
  scratch_[0].largest = largest;
  next_list_.end_at(out);
  width_ = next_list_.size();
  list_.swap(next_list_);
}

void DenseStore::advance_list() {
  if (std::exchange(wide_, false)) {
    std::mutex mutex;
    list_.clear();
    sweep(frontier_, 0, [&](Keys indices, Lane lane) {
      const Keys keys = keys_of(indices, scratch_[lane]);
      const std::lock_guard lock(mutex);
      list_.append(keys);
    });
  }
  next_list_.clear();
  if (depth_ == 0) admit(starts_);
  scratch_[0].expander.run(space_, list_.keys(traits_.words()), [this](Keys successors) {
    admit(successors);
    context_.watch.pace(successors.count + 1);
  });
  list_.swap(next_list_);
  const Keys layer = list_.keys(traits_.words());
  width_ = layer.count;
  if (Word* marks = depth_marks(depth_)) {
    set_all(marks, traits_.key_is_index ? layer : indices_of(layer, scratch_[0]));
  }
}

void DenseStore::widen() {
  if (frontier_.bytes() == 0) {
    frontier_.grow(context_.watch, seen_.bytes());
    scratch_[0].reached.grow(context_.watch, seen_.bytes());
    while (scratch_.size() < context_.workers.lanes() &&
           context_.watch.has_room(2 * seen_.bytes())) {
      scratch_.emplace_back().reached.grow(context_.watch, seen_.bytes());
    }
  } else {
    std::memset(frontier_.as<Word>(), 0, words_in_use() * sizeof(Word));
  }
  set_all(frontier_.as<Word>(), indices_of(list_.keys(traits_.words()), scratch_[0]));
}

void DenseStore::advance_bits() {
  if (!std::exchange(wide_, true)) widen();
  // Near the end it is cheaper to ask each unseen state whether it borders on the frontier. That
  // needs every index to be a state, which only a numbering of its own promises.
  if (traits_.reversible && !traits_.key_is_index && traits_.dense_size - states_ < width_) {
    sweep(seen_, ~Word{0},
          [this](Keys unseen, Lane lane) { mark_if_adjacent(unseen, scratch_[lane]); });
  } else {
    sweep(frontier_, 0,
          [this](Keys indices, Lane lane) { mark_successors(indices, scratch_[lane]); });
  }
  width_ = merge_marks();
}

void DenseStore::mark_successors(Keys indices, Scratch& scratch) const {
  scratch.expander.run(space_, keys_of(indices, scratch), [&](Keys successors) {
    set_all(scratch.reached.as<Word>(), indices_of(successors, scratch));
  });
}

void DenseStore::mark_if_adjacent(Keys indices, Scratch& scratch) const {
  space_.edges(keys_of(indices, scratch), scratch.edges);
  const Word* neighbours = indices_of(scratch.edges.targets.keys(traits_.words()), scratch).data;
  const Word* frontier = frontier_.as<Word>();
  Word* reached = scratch.reached.as<Word>();
  for (std::size_t i = 0, move = 0; i < indices.count; ++i) {
    Word adjacent = 0;
    for (; move < scratch.edges.ends[i]; ++move) adjacent |= Word{test(frontier, neighbours[move])};
    reached[indices.data[i] / 64] |= adjacent << indices.data[i] % 64;
  }
}

/// Makes what the lanes reached, less what was seen before, the new frontier.
std::uint64_t DenseStore::merge_marks() {
  constexpr std::size_t run = 4 * task_words;
  const std::size_t array_words = words_in_use();
  std::atomic<std::uint64_t> width{0};
  context_.workers.run((array_words + run - 1) / run, [&](std::size_t task, Lane) {
    const std::size_t first = task * run;
    const std::size_t count = std::min(run, array_words - first);
    Word* const frontier = frontier_.as<Word>() + first;
    Word* const seen = seen_.as<Word>() + first;
    Word* const marks = depth_marks(depth_);
    width += with_widest_vectors([&] {
      std::fill_n(frontier, count, 0);
      for (const Scratch& lane : scratch_) {
        Word* const reached = lane.reached.as<Word>() + first;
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
void DenseStore::sweep(const Block& bits, Word flip, Visitor<Keys, Lane> visit) {
  constexpr std::size_t batch = 512;
  const std::size_t array_words = words_in_use();
  const std::size_t tasks = (array_words + task_words - 1) / task_words;
  std::atomic<std::size_t> next{0};
  // Memory may allow fewer lanes than there are threads, so the lanes are handed out here.
  context_.workers.run(scratch_.size(), [&](Lane lane, Lane) {
    Word* const members = scratch_[lane].members.resize(batch + 64);
    std::size_t count = 0;
    const auto flush = [&] {
      while (count > 0 && members[count - 1] >= traits_.dense_size) --count;
      visit({members, std::exchange(count, 0), 1}, lane);
      context_.watch.poll();
    };
    for (std::size_t task = next++; task < tasks; task = next++) {
      const std::size_t end = std::min((task + 1) * task_words, array_words);
      for (std::size_t at = task * task_words; at < end;) {
        with_best_cpu([&, words = bits.as<Word>()] {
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

void DenseStore::scan(std::size_t depth, Scan visit) {
  if (depth != depth_) {
    log_.value().scan(depth, context_.workers, visit);
  } else if (wide_) {
    sweep(frontier_, 0,
          [&](Keys indices, Lane lane) { visit(keys_of(indices, scratch_[lane]), lane); });
  } else {
    visit(list(depth), 0);
  }
}

Keys DenseStore::list(std::size_t depth) {
  if (depth == depth_) return wide_ ? Keys{} : list_.keys(traits_.words());
  return log_ ? log_->list(depth) : Keys{};
}

void DenseStore::record_newest() {
  std::mutex mutex;
  scan(depth_, [&](Keys keys, Lane) {
    const std::lock_guard lock(mutex);
    log_.value().add(keys);
  });
  log_.value().end_layer();
}

bool DenseStore::look_up(std::size_t depth, Keys neighbours, KeyList& out) {
  if (log_) return false;
  const Keys indices = traits_.key_is_index ? neighbours : indices_of(neighbours, scratch_[0]);
  const Word* marks = depth_marks(depth);
  for (std::size_t i = 0; i < indices.count; ++i) {
    const Word index = indices.data[i];
    if (index >= traits_.dense_size) continue;
    const bool there = marks != nullptr
                           ? test(marks, index)
                           : test(seen_.as<Word>(), index) && !test(marks_[0].as<Word>(), index) &&
                                 !test(marks_[1].as<Word>(), index);
    if (there) out.append(neighbours.slice(i, 1));
  }
  return true;
}

}  // namespace fewest
