// Writes a file so that it is never seen half written.
#include <fewest/error.hpp>

#include "cli/output/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

namespace fewest::cli {

void write_file(const std::string& path, std::string_view contents) {
  const auto refuse = [&](int cause) {
    return Error(path + ": " + std::generic_category().message(cause));
  };
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && access(path.c_str(), W_OK) != 0) throw refuse(errno);
  // A pipe or a device is written to, and a link leads to the file that is replaced.
  const bool in_place = exists && !S_ISREG(old.st_mode);
  const std::filesystem::path target =
      exists && !in_place ? std::filesystem::canonical(path) : std::filesystem::path(path);
  const std::string draft =
      in_place ? target : target.parent_path() / fmt::format(".fewest-draft-{}", getpid());

  const int file =
      open(draft.c_str(), O_WRONLY | O_CLOEXEC | (in_place ? 0 : O_CREAT | O_EXCL), 0666);
  if (file < 0) throw refuse(errno);
  bool done = write_all(file, contents) &&
              (!exists || in_place || (fchmod(file, old.st_mode & 0777) == 0 && fsync(file) == 0));
  done = close(file) == 0 && done && (in_place || std::rename(draft.c_str(), target.c_str()) == 0);
  if (done) return;
  const int cause = errno;
  if (!in_place) unlink(draft.c_str());
  throw refuse(cause);
}

}  // namespace fewest::cli
