#include "solver/disk/frames.hpp"

#include <fewest/cpu.hpp>

#include "solver/tables/packing.hpp"

#include <zstd.h>

namespace fewest {
namespace {

static_assert(std::endian::native == std::endian::little, "keys and files are little-endian");

template <auto Free>
struct Freed {
  void operator()(auto* context) const { Free(context); }
};

thread_local Buffer<std::byte> compressed;
thread_local Buffer<std::byte> planes;

/// zstd ends a frame with the low half of its content's XXH64.
std::uint64_t stated_checksum(Bytes frame) {
  std::uint32_t checksum = 0;
  std::memcpy(&checksum, frame.last(sizeof checksum).data(), sizeof checksum);
  return checksum;
}

}  // namespace

Frame write_compressed(File& file, Bytes content) {
  thread_local const std::unique_ptr<ZSTD_CCtx, Freed<ZSTD_freeCCtx>> context(ZSTD_createCCtx());
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  compressed.resize(ZSTD_compressBound(content.size()));
  const std::size_t size = ZSTD_compress2(context.get(), compressed.data(), compressed.size(),
                                          content.data(), content.size());
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  const Bytes frame(compressed.data(), size);
  return {file.append(frame), size, 0, stated_checksum(frame)};
}

void read_compressed(const File& file, const Frame& frame, std::span<std::byte> content) {
  thread_local const std::unique_ptr<ZSTD_DCtx, Freed<ZSTD_freeDCtx>> context(ZSTD_createDCtx());
  if (!context) throw std::bad_alloc();
  const std::span bytes(compressed.resize(frame.bytes), frame.bytes);
  file.read(frame.offset, bytes);
  const std::size_t size = ZSTD_decompressDCtx(context.get(), content.data(), content.size(),
                                               bytes.data(), bytes.size());
  if (size != content.size() || stated_checksum(bytes) != frame.checksum) file.refuse_as_damaged();
}

// Like bytes of different keys are put side by side, since they compress far better that way.
Frame write_frame(File& file, const Traits& traits, Keys keys) {
  const std::size_t stride = bytes_for(traits.key_bits);
  std::byte* const content = planes.resize(stride * keys.count);
  for (std::size_t plane = 0; plane < stride; ++plane) {
    with_width(keys.words, [&](auto width) {
      with_widest_vectors([=] {
        std::byte* __restrict out = content + plane * keys.count;
        const Word* in = keys.data + plane / 8;
        for (std::size_t i = 0; i < keys.count; ++i) {
          out[i] = static_cast<std::byte>(in[i * width.words()] >> plane % 8 * 8);
        }
      });
    });
  }
  Frame frame = write_compressed(file, {content, planes.size()});
  frame.keys = keys.count;
  return frame;
}

Keys read_frame(const File& file, const Traits& traits, const Frame& frame, KeyList& out) {
  const std::size_t stride = bytes_for(traits.key_bits);
  const std::size_t count = frame.keys;
  std::byte* const content = planes.resize(stride * count);
  read_compressed(file, frame, {content, planes.size()});
  Word* const keys = out.resize(count * traits.words());
  std::fill(out.begin(), out.end(), 0);
  for (std::size_t plane = 0; plane < stride; ++plane) {
    with_width(traits.words(), [&](auto width) {
      with_widest_vectors([=] {
        const std::byte* __restrict in = content + plane * count;
        Word* words = keys + plane / 8;
        for (std::size_t i = 0; i < count; ++i) {
          words[i * width.words()] |= static_cast<Word>(in[i]) << plane % 8 * 8;
        }
      });
    });
  }
  return out.keys(traits.words());
}

}  // namespace fewest
