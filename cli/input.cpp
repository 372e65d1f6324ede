#include "cli/input.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

namespace fewest::cli {
namespace {

constexpr std::size_t max_streamed_bytes = std::size_t{1} << 31;

Error system_failure(const std::string& name) {
  return Error{name + ": " + std::generic_category().message(errno)};
}

Source read_open_file(const std::string& name, int file) {
  struct stat facts{};
  // A large file is mapped, which spares copying it and clearing memory for it.
  if (fstat(file, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size > 1 << 18 &&
      lseek(file, 0, SEEK_CUR) == 0) {
    const auto size = static_cast<std::size_t>(facts.st_size);
    void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED) throw system_failure(name);
    return Source::over(name, {static_cast<const char*>(bytes), size},
                        std::shared_ptr<void>(bytes, [size](void* at) { munmap(at, size); }));
  }
  constexpr std::size_t step = 1 << 16;
  std::string bytes;
  for (ssize_t got = 1; got > 0;) {
    const std::size_t held = bytes.size();
    if (held > max_streamed_bytes) throw Error(name + ": more than 2 GB must come from a file");
    bytes.resize(held + step);
    got = read(file, &bytes[held], step);
    if (got < 0) throw system_failure(name);
    bytes.resize(held + static_cast<std::size_t>(got));
  }
  return Source::of(name, std::move(bytes));
}

Source read_here(const std::string& path) {
  if (path == "-") return read_open_file("stdin", STDIN_FILENO);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw system_failure(path);
  const std::shared_ptr<void> closer(nullptr, [file](void*) { close(file); });
  return read_open_file(path, file);
}

/// A message is `+` and the contents, or `!` and why there are none.
Source read_for_all(const std::string& path, Cluster& cluster) {
  std::string message;
  if (cluster.rank() == 0) {
    try {
      message.append("+").append(read_here(path).text);
    } catch (const Error& error) {
      message = std::string("!") + error.what();
    }
  }
  message = std::move(cluster.exchange(std::vector(cluster.size(), message)).front());
  if (message.front() == '!') throw Error(message.substr(1));
  return Source::of(path == "-" ? "stdin" : path, message.substr(1));
}

}  // namespace

Source read_source(const std::string& path, Cluster* cluster) {
  Source source = cluster != nullptr ? read_for_all(path, *cluster) : read_here(path);
  if (source.text.starts_with("\xff\xfe") || source.text.starts_with("\xfe\xff")) {
    throw InputError(source.name, 1, "this file is UTF-16; save it as UTF-8");
  }
  // Some spreadsheets end lines with a carriage return alone, which would read as one long line.
  constexpr std::size_t none = std::string_view::npos;
  if (source.text.find('\n') == none && source.text.find('\r') != none) {
    std::string text(source.text);
    std::ranges::replace(text, '\r', '\n');
    return Source::of(source.name, std::move(text));
  }
  return source;
}

}  // namespace fewest::cli
