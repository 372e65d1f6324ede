// The unit of a work folder's files: a run of plain keys, compressed and checksummed by zstd.
// docs/scale.md describes the format.
#pragma once

#include <fewest/space.hpp>

#include "solver/disk/file.hpp"

namespace fewest {

/// Where a frame lies in its file, and how to recognise it.
struct Frame {
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
  std::uint64_t keys = 0;
  std::uint64_t checksum = 0;
};

/// Appends one frame of zstd, and reads it back. Any thread may.
Frame write_compressed(File& file, Bytes content);
void read_compressed(const File& file, const Frame& frame, std::span<std::byte> content);

/// The most keys in a frame.
inline std::size_t frame_keys(const Traits& traits) { return (1 << 14) / traits.words(); }

Frame write_frame(File& file, const Traits& traits, Keys keys);
/// Replaces `out` by the frame's keys. Throws if the file is damaged.
Keys read_frame(const File& file, const Traits& traits, const Frame& frame, KeyList& out);

}  // namespace fewest
