// The growing array that holds nearly all of a search's memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

namespace fewest {

/// Throws if the limits that are in force on this thread are used up. It is cheap enough for any
/// loop, as it looks only about once a millisecond; `work` is roughly what was done since the last.
void checkpoint(std::size_t work = 1);

namespace detail {

/// Moves `old`, which may be null, to a block of at least `bytes`, and sets that to its true size.
/// New bytes are zeros. The block counts against the limits in force, so this may throw.
void* reallocate(void* old, std::size_t old_bytes, std::size_t& bytes);
void release(void* block, std::size_t bytes) noexcept;
/// The size to grow to from `held` bytes.
std::size_t next_size(std::size_t held, std::size_t needed);

}  // namespace detail

/// A vector of plain values for hot loops. Nothing is initialised, but room that was never written
/// holds zeros. A large one lies on huge pages, and grows without being copied.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  /// So many zeros, with no room to spare.
  explicit Buffer(std::size_t size) {
    if (size > 0) move_to(size * sizeof(T));
    end_ = begin_ + size;
  }
  Buffer(const Buffer&) = delete;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(const Buffer&) = delete;
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() {
    if (begin_ != nullptr) detail::release(begin_, bytes());
  }

  T* data() const { return begin_; }
  T* begin() const { return begin_; }
  T* end() const { return end_; }
  T* limit() const { return reinterpret_cast<T*>(limit_); }
  T& operator[](std::size_t i) const { return begin_[i]; }
  std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  bool empty() const { return begin_ == end_; }
  /// The memory that it holds.
  std::size_t bytes() const { return bytes_from(begin_); }

  /// Makes room for `more` values at `end()`; `end_at` then says how far they were written.
  T* room(std::size_t more) {
    if (bytes_from(end_) < more * sizeof(T)) grow(size() + more);
    return end_;
  }
  void end_at(T* end) { end_ = end; }

  void clear() { end_ = begin_; }
  T* resize(std::size_t size) {
    if (bytes() < size * sizeof(T)) grow(size);
    end_ = begin_ + size;
    return begin_;
  }
  /// Adds `more` values, and returns the first of them.
  T* extend(std::size_t more) {
    T* const first = room(more);
    end_ = first + more;
    return first;
  }
  void push(T value) { *extend(1) = value; }
  void append(const T* values, std::size_t count) {
    // One key at a time is common, and a call to `memmove` would cost more than the copy.
    if (count == 1) {
      push(*values);
    } else {
      std::copy_n(values, count, extend(count));
    }
  }
  void swap(Buffer& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

 private:
  std::size_t bytes_from(const T* place) const {
    return static_cast<std::size_t>(limit_ - reinterpret_cast<const char*>(place));
  }
  [[gnu::noinline]] void grow(std::size_t size) {
    move_to(detail::next_size(bytes(), size * sizeof(T)));
  }
  void move_to(std::size_t wanted) {
    const std::size_t used = size();
    begin_ = static_cast<T*>(detail::reallocate(begin_, bytes(), wanted));
    end_ = begin_ + used;
    limit_ = reinterpret_cast<char*>(begin_) + wanted;
  }

  T* begin_ = nullptr;
  T* end_ = nullptr;
  char* limit_ = nullptr;
};

}  // namespace fewest
