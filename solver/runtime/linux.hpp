// Every call that only Linux has. A port to another system replaces linux.cpp.
#pragma once

#include <cstddef>
#include <cstdint>

namespace fewest::os {

inline constexpr std::size_t huge_page = std::size_t{1} << 21;
/// A virtual machine may take milliseconds to come by a huge page. A smaller block that is only
/// filled in order does better without.
inline constexpr std::size_t worth_huge_pages = 8 * huge_page;

/// Resident bytes, leaving out the program's own code and mapped files. It allocates nothing.
std::uint64_t private_memory();
/// What the machine, or the container, would still let this process have.
std::uint64_t free_memory();
/// Hands back to the system what the allocator is holding on to.
void return_freed_memory();

/// Zeros on huge pages, since a table that is probed at random otherwise misses the TLB as often as
/// the cache. If there is an `old` mapping, it becomes their beginning. Null if there is no memory.
void* map_pages(std::size_t bytes, void* old, std::size_t old_bytes);
void unmap_pages(void* block, std::size_t bytes);
/// For the part of any block that they fit.
void ask_for_huge_pages(void* block, std::size_t bytes);

int current_core();
/// Moves this thread off that core, if it is there, and leaves it free to move again.
void leave_core(int core);

/// Asks for a range of a file to be written out now, without waiting.
void start_writing(int descriptor, std::uint64_t offset, std::size_t length);

}  // namespace fewest::os
