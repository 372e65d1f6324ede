// One layer in partitions: in memory, or as compressed frames in a work folder's file.
#pragma once

#include "solver/disk/frames.hpp"
#include "solver/visited/partitions/bins.hpp"
#include "solver/visited/store.hpp"

namespace fewest {

class WideLayer {
 public:
  WideLayer(const Traits& traits, std::unique_ptr<Bins> bins)
      : traits_(traits), layout_(bins->layout()), bins_(std::move(bins)) {}
  WideLayer(const Traits& traits, const Partitioning& layout, std::shared_ptr<File> file)
      : traits_(traits), layout_(layout), file_(std::move(file)), frames_(layout.count()) {}

  const Partitioning& layout() const { return layout_; }
  std::uint64_t size(std::size_t partition) const;

  // Threads may work on different partitions at the same time.
  void append(std::size_t partition, Keys keys);
  void read(std::size_t partition, KeyList& scratch, Visitor<Records> visit) const;
  void read_keys(std::size_t partition, KeyList& scratch, Visitor<Keys> visit) const;
  /// Gives back a partition's memory.
  void drop(std::size_t partition) {
    if (bins_) bins_->clear(partition);
  }

  void scan(Context& context, Scan visit) const;
  std::vector<Frame> frames() const;

 private:
  const Traits& traits_;
  Partitioning layout_;
  std::unique_ptr<Bins> bins_;
  std::shared_ptr<File> file_;
  std::vector<std::vector<Frame>> frames_;
};

}  // namespace fewest
