// Memory that is handed out in pieces and freed all at once. Large pieces lie on huge pages: a
// table that is probed at random otherwise misses the TLB as often as the cache.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <new>
#include <vector>

namespace fewest::detail {

class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() {
    for (void* block : blocks_) std::free(block);
  }

  /// Unwritten room that starts on a cache line. Any thread may call it.
  template <class T>
  T* take(std::size_t count) {
    const std::size_t bytes = (count * sizeof(T) + line - 1) / line * line;
    const std::lock_guard lock(mutex_);
    if (bytes > left_) add_block(std::max(bytes, std::clamp(total_, 256 * line, 8 * huge_page)));
    left_ -= bytes;
    next_ += bytes;
    return reinterpret_cast<T*>(next_ - bytes);
  }

 private:
  static constexpr std::size_t line = 64;
  static constexpr std::size_t huge_page = 1 << 21;

  void add_block(std::size_t bytes) {
    const std::size_t unit = bytes >= huge_page ? huge_page : line;
    bytes = (bytes + unit - 1) / unit * unit;
    void*& block = blocks_.emplace_back();
    block = std::aligned_alloc(unit, bytes);
    if (block == nullptr) throw std::bad_alloc();
    if (unit == huge_page) madvise(block, bytes, MADV_HUGEPAGE);
    next_ = static_cast<char*>(block);
    total_ += left_ = bytes;
  }

  std::mutex mutex_;
  std::vector<void*> blocks_;
  char* next_ = nullptr;
  std::size_t left_ = 0, total_ = 0;
};

}  // namespace fewest::detail
