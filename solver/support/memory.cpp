#include "solver/support/memory.hpp"

#include <sys/mman.h>

namespace fewest {
namespace {

constexpr std::size_t page = std::size_t{1} << 16;  // a multiple of every small page size
constexpr std::size_t huge_page = std::size_t{1} << 21;

/// Below this, `malloc` is quicker, as it reuses memory from one tiny search to the next.
bool is_mapped(std::size_t bytes) { return bytes >= huge_page / 2; }

void* map_aligned(std::size_t bytes) {
  void* raw =
      mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (raw == MAP_FAILED) return nullptr;
  const std::size_t skipped =
      (huge_page - reinterpret_cast<std::uintptr_t>(raw) % huge_page) % huge_page;
  char* aligned = static_cast<char*>(raw) + skipped;
  if (skipped > 0) munmap(raw, skipped);
  munmap(aligned + bytes, huge_page - skipped);
  madvise(aligned, bytes, MADV_HUGEPAGE);
  return aligned;
}

/// Returns null, and leaves the old block alone, if there is no memory.
void* reallocate(void* old, std::size_t old_bytes, std::size_t bytes) {
  if (!is_mapped(bytes)) {
    auto* moved = static_cast<char*>(std::realloc(old, bytes));
    if (moved != nullptr) std::memset(moved + old_bytes, 0, bytes - old_bytes);
    return moved;
  }
  void* fresh = map_aligned(bytes);
  if (fresh == nullptr || old == nullptr) return fresh;
  if (!is_mapped(old_bytes)) {
    std::memcpy(fresh, old, old_bytes);
    std::free(old);
  } else if (mremap(old, old_bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, fresh) == MAP_FAILED) {
    munmap(fresh, bytes);
    return nullptr;
  }
  return fresh;
}

}  // namespace

Block::~Block() {
  if (bytes_ == 0) return;
  if (is_mapped(bytes_)) {
    munmap(data_, bytes_);
  } else {
    std::free(data_);
  }
  Watch::release(bytes_);
}

void Block::grow(const Watch& watch, std::size_t bytes) {
  if (bytes <= bytes_) return;
  if (is_mapped(bytes)) {
    // A block that grows by parts of a huge page gets small pages, at a fault for each.
    const bool is_roomy = bytes_ != 0 && watch.memory_limit() >= 128 * huge_page;
    const std::size_t unit = is_roomy ? huge_page : page;
    bytes = (bytes + unit - 1) / unit * unit;
  }
  watch.claim(bytes - bytes_);
  void* moved = reallocate(data_, bytes_, bytes);
  if (moved == nullptr) {
    Watch::release(bytes - bytes_);
    throw GaveUp(Limit::memory);
  }
  data_ = moved;
  bytes_ = bytes;
}

}  // namespace fewest
