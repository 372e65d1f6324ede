// Reads files and standard input.
#include <fewest/load.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

namespace fewest {
namespace {

constexpr std::size_t max_streamed_bytes = std::size_t{1} << 31;
constexpr std::size_t least_read = 1 << 12, most_read = 1 << 24;

Error system_failure(const std::string& name) {
  return Error{name + ": " + std::generic_category().message(errno)};
}

/// A pipe may stay silent for ever, and the wait must still end when the work is stopped.
void await_bytes(int file) {
  constexpr int milliseconds = 50;
  for (pollfd wanted{file, POLLIN, 0}; poll(&wanted, 1, milliseconds) <= 0;) checkpoint(most_read);
}

Source read_open_file(const std::string& name, int file) {
  struct stat facts{};
  const bool is_regular = fstat(file, &facts) == 0 && S_ISREG(facts.st_mode);
  const auto size = static_cast<std::size_t>(is_regular ? facts.st_size : 0);
  const auto bytes = std::make_shared<Buffer<char>>();
  // A file's own bytes count against the machine's memory, not against the user's limit.
  if (const auto failure = within_limits({}, [&] { bytes->room(size + least_read); })) {
    throw Error(name + ": this file is larger than the memory that is free");
  }
  for (ssize_t got = 1; got != 0; checkpoint(most_read)) {
    if (bytes->size() > size + max_streamed_bytes)
      throw Error(name + ": more than 2 GB must come from a file");
    char* const end = bytes->room(least_read);
    if (!is_regular) await_bytes(file);
    got = read(file, end, std::min(static_cast<std::size_t>(bytes->limit() - end), most_read));
    if (got < 0 && errno != EINTR && errno != EAGAIN) throw system_failure(name);
    bytes->end_at(end + std::max<ssize_t>(got, 0));
  }
  return Source::over(name, {bytes->data(), bytes->size()}, bytes).as_text();
}

}  // namespace

Source read_file(const std::string& path) {
  if (path == "-") return read_open_file("stdin", STDIN_FILENO);
  const int file = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) throw system_failure(path);
  const std::shared_ptr<void> closer(nullptr, [file](void*) { close(file); });
  return read_open_file(path, file);
}

}  // namespace fewest
