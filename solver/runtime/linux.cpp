#include "solver/runtime/linux.hpp"

#include <fewest/limits.hpp>

#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <limits>
#include <mutex>

namespace fewest {
namespace {

namespace fs = std::filesystem;

/// The number after `label` in a kernel file, or its first number.
std::optional<std::uint64_t> number_in(const fs::path& path, std::string_view label = {}) {
  std::ifstream file(path);
  for (std::string word; !label.empty() && file >> word && word != label;) {
  }
  std::uint64_t value = 0;
  return file >> value ? std::optional(value) : std::nullopt;
}

/// The folders of this process's control groups and of their parents, in either cgroup version.
std::vector<fs::path> control_groups(std::string_view controller) {
  std::vector<fs::path> folders;
  std::ifstream file("/proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    const std::string controllers = line.substr(first + 1, second - first - 1);
    if (!controllers.empty() && controllers.find(controller) == std::string::npos) continue;
    folders.push_back(fs::path("/sys/fs/cgroup") / controllers);
    for (const fs::path& part : fs::path(line.substr(second + 1)).relative_path()) {
      folders.push_back(folders.back() / part);
    }
  }
  return folders;
}

struct Pages {
  std::uint64_t mapped = 0, resident = 0, shared = 0;
};

Pages bytes_in_use() {
  std::array<char, 256> text{};
  const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  const bool was_read = read(file, text.data(), text.size() - 1) > 0;
  close(file);
  if (!was_read) return {};
  auto take = [rest = text.data()]() mutable {
    return std::strtoull(rest, &rest, 10) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  };
  return {take(), take(), take()};
}

}  // namespace

std::uint64_t os::private_memory() {
  const Pages bytes = bytes_in_use();
  return bytes.resident - bytes.shared;
}

std::uint64_t resident_memory() { return bytes_in_use().resident; }

std::uint64_t os::free_memory() {
  const auto unlimited = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t room = number_in("/proc/meminfo", "MemAvailable:").value_or(unlimited >> 10) << 10;
  const auto keep_within = [&](std::uint64_t limit, std::uint64_t used) {
    room = std::min(room, limit - std::min(limit, used));
  };
  for (const fs::path& group : control_groups("memory")) {
    // The page cache counts against a group too, but the kernel gives it back.
    if (const auto limit = number_in(group / "memory.max")) {
      keep_within(*limit, number_in(group / "memory.stat", "anon").value_or(0));
    }
    if (const auto limit = number_in(group / "memory.limit_in_bytes")) {
      keep_within(*limit, number_in(group / "memory.stat", "total_rss").value_or(0));
    }
  }
  if (rlimit address_space{}; getrlimit(RLIMIT_AS, &address_space) == 0) {
    keep_within(address_space.rlim_cur, bytes_in_use().mapped);
  }
  return room;
}

static int count_cores() {
  cpu_set_t allowed;
  std::uint64_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                            ? static_cast<std::uint64_t>(CPU_COUNT(&allowed))
                            : static_cast<std::uint64_t>(sysconf(_SC_NPROCESSORS_ONLN));
  for (const fs::path& group : control_groups("cpu")) {
    std::uint64_t quota = 0;
    std::uint64_t period = 0;
    if (std::ifstream(group / "cpu.max") >> quota >> period && period > 0) {
      cores = std::min(cores, (quota + period - 1) / period);
    }
  }
  return static_cast<int>(std::max<std::uint64_t>(cores, 1));
}

int available_threads() {
  static const int cores = count_cores();
  return cores;
}

namespace {

/// A few mappings that were freed. To give one back interrupts every other core.
class SparePages {
 public:
  bool keep(void* block, std::size_t bytes) {
    if (!is_wanted || bytes > largest) return false;
    const std::lock_guard lock(mutex_);
    const auto [older, its_bytes] =
        std::exchange(blocks_[next_++ % blocks_.size()], {block, bytes});
    if (older != nullptr) munmap(older, its_bytes);
    return true;
  }
  /// Null if there is none of that size.
  void* take(std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    auto* const found = std::ranges::find(blocks_, bytes, &Block::second);
    return found != blocks_.end() ? std::exchange(*found, {}).first : nullptr;
  }
  void clear() {
    const std::lock_guard lock(mutex_);
    for (Block& block : blocks_) {
      if (block.first != nullptr) munmap(block.first, block.second);
      block = {};
    }
  }

  std::atomic<bool> is_wanted = false;

 private:
  static constexpr std::size_t largest = 2 * os::huge_page;
  using Block = std::pair<void*, std::size_t>;

  std::mutex mutex_;
  std::array<Block, 12> blocks_{};
  std::size_t next_ = 0;
};
constinit SparePages spare_pages;

}  // namespace

#ifdef __GLIBC__
void os::return_freed_memory() {
  spare_pages.clear();
  malloc_trim(0);
}

// What one search frees is otherwise handed back, and the next pays for every page of it again.
void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
  mallopt(M_MXFAST, 0);  // small blocks that wait unmerged are all merged at each larger request
  spare_pages.is_wanted = true;
}
#else
void os::return_freed_memory() {}
void keep_freed_memory() {}
#endif

void* os::map_pages(std::size_t bytes, void* old, std::size_t old_bytes) {
  if (auto* const spare = static_cast<char*>(spare_pages.take(bytes))) {
    std::fill(std::copy_n(static_cast<char*>(old), old_bytes, spare), spare + bytes, 0);
    if (old != nullptr) unmap_pages(old, old_bytes);
    return spare;
  }
  void* raw =
      mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (raw == MAP_FAILED) return nullptr;
  const std::size_t skipped =
      (huge_page - reinterpret_cast<std::uintptr_t>(raw) % huge_page) % huge_page;
  char* aligned = static_cast<char*>(raw) + skipped;
  if (skipped > 0) munmap(raw, skipped);
  munmap(aligned + bytes, huge_page - skipped);
  ask_for_huge_pages(aligned, bytes);
  if (old != nullptr &&
      mremap(old, old_bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, aligned) == MAP_FAILED) {
    munmap(aligned, bytes);
    return nullptr;
  }
  return aligned;
}

void os::unmap_pages(void* block, std::size_t bytes) {
  if (!spare_pages.keep(block, bytes)) munmap(block, bytes);
}

void os::ask_for_huge_pages(void* block, std::size_t bytes) {
  if (std::align(huge_page, huge_page, block, bytes) != nullptr)
    madvise(block, bytes, MADV_HUGEPAGE);
}

int os::current_core() { return sched_getcpu(); }

void os::leave_core(int core) {
  cpu_set_t allowed;
  if (core < 0 || sched_getcpu() != core || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
    return;
  }
  cpu_set_t others = allowed;
  CPU_CLR(static_cast<std::size_t>(core), &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0) {
    sched_setaffinity(0, sizeof allowed, &allowed);
  }
}

void os::start_writing(int descriptor, std::uint64_t offset, std::size_t length) {
  sync_file_range(descriptor, static_cast<off_t>(offset), static_cast<off_t>(length),
                  SYNC_FILE_RANGE_WRITE);
}

}  // namespace fewest
