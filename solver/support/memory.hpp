// Memory that counts against a search's budget. Large blocks lie on huge pages, since a table that
// is probed at random otherwise misses the TLB as often as the cache.
#pragma once

#include "solver/support/watch.hpp"

#include <span>

namespace fewest {

/// Bytes that start as zeros.
class Block {
 public:
  Block() = default;
  Block(const Watch& watch, std::size_t bytes) { grow(watch, bytes); }
  Block(const Block&) = delete;
  Block(Block&& other) noexcept { *this = std::move(other); }
  Block& operator=(const Block&) = delete;
  Block& operator=(Block&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Block();

  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }
  std::size_t bytes() const { return bytes_; }

  /// Keeps the contents. A large block is remapped rather than copied.
  void grow(const Watch& watch, std::size_t bytes);

 private:
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

/// A vector of plain values in a `Block`. Elements start as zeros.
template <class T>
class Array {
 public:
  explicit Array(const Watch& watch, std::size_t size = 0) : watch_(&watch) { extend(size); }

  T* data() const { return block_.as<T>(); }
  T* begin() const { return data(); }
  T* end() const { return data() + size_; }
  T& operator[](std::size_t i) const { return data()[i]; }
  std::size_t size() const { return size_; }

  /// Adds `more` elements and returns the first of them.
  T* extend(std::size_t more) {
    reserve(more);
    return data() + std::exchange(size_, size_ + more);
  }
  void push(const T& value) { *extend(1) = value; }

  /// Makes room for `more` elements past the end.
  void reserve(std::size_t more) {
    const std::size_t needed = (size_ + more) * sizeof(T);
    if (needed <= block_.bytes()) return;
    const std::size_t held = block_.bytes();
    block_.grow(*watch_, std::max({needed, held < (1 << 20) ? held * 4 : held + held / 4,
                                   std::size_t{1024}}));
  }

 private:
  const Watch* watch_;
  Block block_;
  std::size_t size_ = 0;
};

}  // namespace fewest
