// Past layers, one after another. Each costs 8 bytes and the bytes of its keys.
#pragma once

#include "solver/visited/store.hpp"
#include "solver/visited/tables/packing.hpp"

namespace fewest {

class LayerLog {
 public:
  explicit LayerLog(std::size_t key_bits)
      : words_((key_bits + 63) / 64), stride_(bytes_for(key_bits)) {}

  void add(Keys keys) {
    bytes_.room(keys.count * stride_ + packing_slack);
    pack(keys, stride_, bytes_.extend(keys.count * stride_));
    count_ += keys.count;
  }
  void end_layer() { ends_.push(count_); }

  /// Null if the layer is empty or wide.
  Keys list(std::size_t depth) {
    const std::size_t count = ends_[depth] - first_of(depth);
    return count > 0 && count <= 4 * run ? read(first_of(depth), count, scratch_) : Keys{};
  }

  void scan(std::size_t depth, Workers& workers, Scan visit) {
    const std::size_t count = ends_[depth] - first_of(depth);
    workers.run((count + run - 1) / run, [&](std::size_t task, Worker worker) {
      KeyList scratch;
      visit(read(first_of(depth) + task * run, std::min(run, count - task * run), scratch), worker);
    });
  }

 private:
  static constexpr std::size_t run = 2048;

  std::size_t first_of(std::size_t depth) const { return depth == 0 ? 0 : ends_[depth - 1]; }
  Keys read(std::size_t first, std::size_t count, KeyList& out) const {
    return unpack(&bytes_[first * stride_], count, stride_, words_, out);
  }

  std::size_t words_;
  std::size_t stride_;
  Buffer<std::byte> bytes_;
  Buffer<std::uint64_t> ends_;
  std::uint64_t count_ = 0;
  KeyList scratch_;
};

}  // namespace fewest
