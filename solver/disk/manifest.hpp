// The list of what a work folder holds. Replacing it is the one step that makes a layer count.
#pragma once

#include "solver/disk/frames.hpp"

#include <optional>

namespace fewest {

/// A file of frames. It holds a share of one wide layer, or several whole narrow layers in order.
struct Segment {
  std::uint64_t first_depth = 0;
  std::uint64_t layers = 1;
  std::uint64_t writer = 0;  ///< The rank that wrote it.
  std::vector<Frame> frames;

  void append_to(KeyList& words) const;
  /// Reads one segment from the front of `words`, and removes it there.
  static Segment take_from(std::span<const Word>& words);
};

struct Manifest {
  std::vector<std::uint64_t> layer_sizes;  ///< Of every layer so far; a 0 ends the space.
  std::vector<Segment> segments;
};

/// Names, writes and reads the files of one search in one folder.
class Folder {
 public:
  /// A new folder gets the first of the `fingerprints`, and an old one may have any of them.
  Folder(std::filesystem::path path, std::vector<std::uint64_t> fingerprints)
      : path_(std::move(path)), accepted_(std::move(fingerprints)), fingerprint_(accepted_.at(0)) {}

  const std::filesystem::path& path() const { return path_; }
  bool is_own() const { return fingerprint_ == accepted_[0]; }

  /// Empty if there is none. Throws if it is damaged, or another search's.
  std::optional<Manifest> read_manifest();
  void write_manifest(const Manifest& manifest) const;

  std::shared_ptr<File> create(const Segment& segment) const;
  /// Throws unless the file's header and length are right.
  std::shared_ptr<File> open(const Segment& segment) const;
  /// Deletes the files of this search that `manifest` does not list.
  void tidy(const Manifest& manifest) const;
  void remove(const Segment& segment) const;
  [[noreturn]] void refuse_as_foreign() const;

 private:
  std::string prefix() const;
  std::filesystem::path path_of(const Segment& segment) const;
  void write_header(File& file) const;
  void check_header(const File& file) const;

  std::filesystem::path path_;
  std::vector<std::uint64_t> accepted_;
  std::uint64_t fingerprint_;
};

}  // namespace fewest
