#include "solver/disk/file.hpp"

#include <fewest/error.hpp>
#include <fewest/limits.hpp>

#include "solver/runtime/linux.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <climits>
#include <system_error>

namespace fewest {
namespace {

int open_file(const std::filesystem::path& path, File::Mode mode) {
  if (mode == File::Mode::read) return open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (mode == File::Mode::create) {
    return open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  if (mode == File::Mode::lock) {
    return open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  }
  // Network file systems have no O_TMPFILE.
  std::string name = path / "fewest-scratch-XXXXXX";
  const int descriptor = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor >= 0) unlink(name.c_str());
  return descriptor;
}

}  // namespace

File::File(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), descriptor_(open_file(path_, mode)) {
  if (descriptor_ < 0) fail(mode == Mode::read ? "open" : "create");
}

File::~File() { close(descriptor_); }

void File::fail(const char* action) const {
  const int cause = errno;
  if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) throw LimitReached(Limit::disk);
  throw Error(path_.string() + ": cannot " + action +
              " it: " + std::generic_category().message(cause));
}

void File::refuse_as_damaged() const {
  throw Error(path_.string() + ": this file is damaged; use another work folder to start again");
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return static_cast<std::uint64_t>(status.st_size);
}

std::uint64_t File::append(std::span<const Bytes> pieces) {
  std::vector<iovec> left;
  std::uint64_t total = 0;
  for (const Bytes piece : pieces) {
    if (!piece.empty()) left.push_back({const_cast<std::byte*>(piece.data()), piece.size()});
    total += piece.size();
  }
  const std::uint64_t begin = end_.fetch_add(total);
  auto offset = static_cast<off_t>(begin);
  for (std::span rest(left); !rest.empty();) {
    const auto count = static_cast<int>(std::min<std::size_t>(rest.size(), IOV_MAX));
    const ssize_t result = pwritev(descriptor_, rest.data(), count, offset);
    if (result < 0) fail("write");
    offset += result;
    for (auto written = static_cast<std::size_t>(result); written > 0;) {
      iovec& piece = rest.front();
      const std::size_t done = std::min(written, piece.iov_len);
      piece = {static_cast<std::byte*>(piece.iov_base) + done, piece.iov_len - done};
      written -= done;
      if (piece.iov_len == 0) rest = rest.subspan(1);
    }
  }
  return begin;
}

void File::read(std::uint64_t offset, std::span<std::byte> into) const {
  while (!into.empty()) {
    const ssize_t result = pread(descriptor_, into.data(), into.size(), static_cast<off_t>(offset));
    if (result < 0) fail("read");
    if (result == 0) refuse_as_damaged();
    offset += static_cast<std::uint64_t>(result);
    into = into.subspan(static_cast<std::size_t>(result));
  }
}

void File::start_writing(std::uint64_t offset, std::size_t length) const {
  os::start_writing(descriptor_, offset, length);
}

void File::make_durable() const {
  if (fsync(descriptor_) != 0) fail("write");
}

bool File::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) fail("lock");
  return false;
}

}  // namespace fewest
