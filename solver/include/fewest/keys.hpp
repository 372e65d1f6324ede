// Packed keys: the only form in which the searches see a state.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

namespace fewest {

using Word = std::uint64_t;

/// Costs are whole numbers, so that comparing two of them is exact.
using Cost = std::int64_t;

/// As a lower bound: no goal can be reached. Every real cost is smaller, and two of them can be
/// added without overflow.
inline constexpr Cost no_way = (Cost{1} << 62) - 1;

inline constexpr std::size_t max_key_words = 64;

/// A run of keys, each `words` wide, lowest word first. It does not own them.
struct Keys {
  const Word* data = nullptr;
  // Two words are passed in registers, which counts where a layer has only a state or two.
  std::size_t count : 56 = 0;
  std::size_t words : 8 = 1;

  const Word* operator[](std::size_t i) const { return data + i * words; }
  Keys slice(std::size_t first, std::size_t most) const {
    return {(*this)[first], std::min<std::size_t>(most, count - first), words};
  }
};

/// If set, it is told before a buffer grows by a megabyte or more, and may throw. That holds even a
/// single state with a billion moves to the search's limits.
inline void (*growth_guard)(std::size_t more_bytes) = nullptr;

/// A vector of plain values that leaves new room unwritten, for scratch space in hot loops.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(const Buffer&) = delete;
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(begin_); }

  T* data() const { return begin_; }
  T* begin() const { return begin_; }
  T* end() const { return end_; }
  T* limit() const { return limit_; }
  T& operator[](std::size_t i) const { return begin_[i]; }
  std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  bool empty() const { return begin_ == end_; }

  /// Makes room for `more` values at `end()`; `end_at` then says how far they were written.
  T* room(std::size_t more) {
    if (static_cast<std::size_t>(limit_ - end_) < more) grow(more);
    return end_;
  }
  void end_at(T* end) { end_ = end; }

  void clear() { end_ = begin_; }
  T* resize(std::size_t size) {
    if (static_cast<std::size_t>(limit_ - begin_) < size) grow(size - this->size());
    end_ = begin_ + size;
    return begin_;
  }
  void push(T value) {
    *room(1) = value;
    ++end_;
  }
  void append(const T* values, std::size_t count) {
    T* const at = room(count);
    // One key at a time is common, and a call to `memmove` would cost more than the copy.
    if (count == 1) {
      *at = *values;
    } else {
      std::copy_n(values, count, at);
    }
    end_ = at + count;
  }
  void swap(Buffer& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

 private:
  [[gnu::noinline]] void grow(std::size_t more) {
    const std::size_t used = size();
    const std::size_t capacity = std::max<std::size_t>(64, (used + more) * 3 / 2);
    const std::size_t more_bytes = (capacity - used) * sizeof(T);
    if (more_bytes >= 1 << 20 && *guard_ != nullptr) (*guard_)(more_bytes);
    void* moved = std::realloc(begin_, capacity * sizeof(T));
    if (moved == nullptr) throw std::bad_alloc();
    begin_ = static_cast<T*>(moved);
    end_ = begin_ + used;
    limit_ = begin_ + capacity;
  }

  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
  // A plug-in has a `growth_guard` of its own, so a buffer remembers that of its maker.
  decltype(&growth_guard) guard_ = &growth_guard;
};

/// Keys, one after another.
struct KeyList : Buffer<Word> {
  using Buffer::append;
  void append(Keys more) { append(more.data, more.count * more.words); }
  Keys keys(std::size_t words) const {
    return {data(), words <= 2 ? size() >> (words - 1) : size() / words, words};
  }
};

/// The moves out of a batch of states. Those of state `i` are numbered `first(i)` to `ends[i]`.
struct Edges {
  KeyList targets;
  Buffer<std::size_t> ends;
  Buffer<Cost> costs;  ///< Left empty by a space without costs.

  std::size_t first(std::size_t state) const { return state == 0 ? 0 : ends[state - 1]; }
  Cost cost(std::size_t move) const { return costs.empty() ? 1 : costs[move]; }
  void clear() {
    targets.clear();
    ends.clear();
    costs.clear();
  }
};

}  // namespace fewest
