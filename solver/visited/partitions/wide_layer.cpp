#include "solver/visited/partitions/wide_layer.hpp"

namespace fewest {

std::uint64_t WideLayer::size(std::size_t partition) const {
  if (bins_) return bins_->size(partition);
  std::uint64_t keys = 0;
  for (const Frame& frame : frames_[partition]) keys += frame.keys;
  return keys;
}

void WideLayer::append(std::size_t partition, Keys keys) {
  if (bins_) {
    bins_->append(partition, Records::of(keys));
    return;
  }
  const std::size_t run = frame_keys(traits_);
  for (std::size_t first = 0; first < keys.count; first += run) {
    const Frame frame = write_frame(*file_, traits_, keys.slice(first, run));
    frames_[partition].push_back(frame);
    constexpr std::uint64_t stretch = 4 << 20;
    if (const std::uint64_t whole = frame.offset / stretch;
        whole > 0 && (frame.offset + frame.bytes) / stretch > whole) {
      file_->start_writing((whole - 1) * stretch, stretch);
    }
  }
}

void WideLayer::read(std::size_t partition, KeyList& scratch, Visitor<Records> visit) const {
  if (bins_) {
    bins_->read(partition, visit);
  } else {
    read_keys(partition, scratch, [&](Keys keys) { visit(Records::of(keys)); });
  }
}

void WideLayer::read_keys(std::size_t partition, KeyList& scratch, Visitor<Keys> visit) const {
  if (bins_) {
    bins_->read(partition, [&](Records run) { visit(layout_.keys_of(partition, run, scratch)); });
    return;
  }
  for (const Frame& frame : frames_[partition]) visit(read_frame(*file_, traits_, frame, scratch));
}

void WideLayer::scan(Context& context, Scan visit) const {
  context.workers.run(layout_.count(), [&](std::size_t partition, Worker worker) {
    KeyList scratch;
    read_keys(partition, scratch, [&](Keys keys) { visit(keys, worker); });
  });
}

std::vector<Frame> WideLayer::frames() const {
  std::vector<Frame> all;
  for (const auto& partition : frames_) all.insert(all.end(), partition.begin(), partition.end());
  return all;
}

}  // namespace fewest
