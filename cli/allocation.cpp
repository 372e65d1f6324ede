// Every allocation of the program is a checkpoint. That holds readers, other people's parsers and a
// plug-in's own code to the limits, although none of them knows of those.
#include <fewest/limits.hpp>

#include <cstdlib>

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  return fewest::allocate_within_limits(bytes);
}

[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept {
  std::free(block);
}

// A sanitizer would otherwise pair its own of these with the `delete` above.
void* operator new(std::size_t bytes, const std::nothrow_t& /*unused*/) noexcept {
  return std::malloc(bytes > 0 ? bytes : 1);
}
