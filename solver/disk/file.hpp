// An open file. A failure is an error that names it; a full disk is a limit.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace fewest {

using Bytes = std::span<const std::byte>;

class File {
 public:
  enum class Mode : std::uint8_t {
    read,
    create,   ///< Never replaces a file that exists.
    lock,     ///< An empty file, open for writing: only a lock on such a one reaches across NFS.
    scratch,  ///< A file without a name, in the folder `path`; it is gone once closed.
  };

  File(std::filesystem::path path, Mode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  const std::filesystem::path& path() const { return path_; }
  std::uint64_t size() const;

  /// Writes the pieces, back to back, at the end, and returns where they begin. Any thread may.
  std::uint64_t append(std::span<const Bytes> pieces);
  std::uint64_t append(Bytes bytes) { return append(std::span(&bytes, 1)); }
  void read(std::uint64_t offset, std::span<std::byte> into) const;
  /// Asks for a range to be written out now, so that `make_durable` has less to wait for.
  void start_writing(std::uint64_t offset, std::size_t length) const;
  void make_durable() const;
  /// Holds until the file is closed, or the process dies. False if another process has it.
  bool try_lock() const;

  [[noreturn]] void refuse_as_damaged() const;

 private:
  [[noreturn]] void fail(const char* action) const;

  std::filesystem::path path_;
  int descriptor_;
  std::atomic<std::uint64_t> end_{0};
};

}  // namespace fewest
