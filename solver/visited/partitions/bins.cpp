#include "solver/visited/partitions/bins.hpp"

#include <fewest/cpu.hpp>

namespace fewest {

ChunkPool::Chunk* ChunkPool::take() {
  const tbb::spin_mutex::scoped_lock lock(mutex_);
  if (free_ != nullptr) return std::exchange(free_, free_->next);
  if (untouched_.empty()) {
    // Small blocks for a small search or limit, then huge pages, and at last fewer mappings.
    const std::size_t bytes = blocks_.size() < 16 || memory_limit_ < 32 << 20 ? 1 << 18
                              : blocks_.size() < 512                          ? 1 << 21
                                                                              : 1 << 25;
    untouched_ = {reinterpret_cast<Chunk*>(blocks_.emplace_back(bytes).data()),
                  bytes / sizeof(Chunk)};
  }
  return std::exchange(untouched_, untouched_.subspan(1)).data();
}

void ChunkPool::give(Chunk* first, Chunk* last) {
  const tbb::spin_mutex::scoped_lock lock(mutex_);
  last->next = std::exchange(free_, first);
}

Bins::Bins(const Partitioning& layout, ChunkPool& pool, std::size_t workers,
           const std::filesystem::path& spill_folder, std::uint64_t quota)
    : layout_(layout),
      pool_(pool),
      chunk_records_(Chunk::capacity / layout.stride),
      by_worker_(workers, {std::vector<Cursor>(layout.count()), std::vector<Bin>(layout.count())}),
      quota_(quota) {
  if (!spill_folder.empty()) file_ = std::make_unique<File>(spill_folder, File::Mode::scratch);
}

Bins::~Bins() {
  for (std::size_t partition = 0; partition < layout_.count(); ++partition) clear(partition);
}

void Bins::for_each_chunk(const ThreadBins& own, std::size_t partition, const auto& visit) const {
  const Bin& bin = own.bins[partition];
  if (bin.first == nullptr) return;
  for (const Chunk* chunk = bin.first; chunk != bin.last; chunk = chunk->next) {
    for (std::size_t line = 0; line < 512; line += 64)
      __builtin_prefetch(&chunk->next->bytes[line]);
    visit(Records{chunk->bytes.data(), chunk_records_, layout_.stride});
  }
  const auto used = static_cast<std::size_t>(own.cursors[partition].at - bin.last->bytes.data());
  visit(Records{bin.last->bytes.data(), used / layout_.stride, layout_.stride});
}

std::uint64_t Bins::size(std::size_t partition) const {
  std::uint64_t records = 0;
  for (const ThreadBins& own : by_worker_) {
    const Cursor& cursor = own.cursors[partition];
    records += own.bins[partition].chunks * chunk_records_ -
               static_cast<std::size_t>(cursor.end - cursor.at) / layout_.stride;
    for (const Extent& extent : own.bins[partition].spilled) records += extent.records;
  }
  return records;
}

void Bins::add_chunk(ThreadBins& own, std::size_t partition) {
  Chunk* chunk = pool_.take();
  Bin& bin = own.bins[partition];
  (bin.first == nullptr ? bin.first : bin.last->next) = chunk;
  bin.last = chunk;
  ++bin.chunks;
  if (file_) ++chunks_;
  own.cursors[partition] = {chunk->bytes.data(), &chunk->bytes[chunk_records_ * layout_.stride]};
}

void Bins::release(ThreadBins& own, std::size_t partition) {
  Bin& bin = own.bins[partition];
  if (bin.first == nullptr) return;
  pool_.give(std::exchange(bin.first, nullptr), bin.last);
  if (file_) chunks_ -= bin.chunks;
  bin.chunks = 0;
  own.cursors[partition] = {};
}

/// Moves a range of partitions to the file in one write, so that each becomes one extent.
void Bins::spill(ThreadBins& own, std::size_t first, std::size_t last) {
  std::vector<Bytes> pieces;
  std::vector<std::uint64_t> records(last - first);
  for (std::size_t partition = first; partition < last; ++partition) {
    for_each_chunk(own, partition, [&](Records run) {
      pieces.emplace_back(run.data, run.count * run.stride);
      records[partition - first] += run.count;
    });
  }
  std::uint64_t offset = file_->append(pieces);
  for (std::size_t partition = first; partition < last; ++partition) {
    const std::uint64_t count = records[partition - first];
    if (count > 0) own.bins[partition].spilled.push_back({offset, count});
    offset += count * layout_.stride;
    release(own, partition);
  }
}

void Bins::scatter(Keys keys, Worker worker) {
  ThreadBins& own = by_worker_[worker];
  if (over_quota()) spill(own, 0, layout_.count());
  with_width<5>(layout_.words, [&](auto width) {
    Cursor* const cursors = own.cursors.data();
    std::array<std::uint32_t, 256> partitions;  // NOLINT(*-member-init): written before it is read
    for (std::size_t first = 0; first < keys.count; first += partitions.size()) {
      const Keys run = keys.slice(first, partitions.size());
      with_widest_vectors([layout = layout_, width, run, out = partitions.data()] {
        for (std::size_t i = 0; i < run.count; ++i) {
          out[i] =
              static_cast<std::uint32_t>(layout.partition_of(width, run.data + i * width.words()));
        }
      });
      for (std::size_t i = 0, stride = layout_.stride; i < run.count; ++i) {
        Cursor& cursor = cursors[partitions[i]];
        if (cursor.at == cursor.end) [[unlikely]]
          add_chunk(own, partitions[i]);
        std::byte* const at = cursor.at;
        cursor.at = at + stride;
        // The processor's own prefetcher cannot follow hundreds of streams.
        __builtin_prefetch(at + 64, 1);
        std::memcpy(at, run.data + i * width.words(), width.words() * sizeof(Word));
      }
    }
  });
}

void Bins::append(std::size_t partition, Records records) {
  ThreadBins& own = by_worker_[0];
  Cursor& cursor = own.cursors[partition];
  const std::size_t stride = layout_.stride;
  while (records.count > 0) {
    if (cursor.at == cursor.end) add_chunk(own, partition);
    const std::size_t count =
        std::min(records.count, static_cast<std::size_t>(cursor.end - cursor.at) / stride);
    if (records.stride == stride) {
      std::memcpy(cursor.at, records.data, count * stride);
    } else {
      pack({reinterpret_cast<const Word*>(records.data), count, layout_.words}, stride, cursor.at);
    }
    cursor.at += count * stride;
    records.data += count * records.stride;
    records.count -= count;
  }
  if (over_quota()) spill(own, partition, partition + 1);
}

void Bins::read(std::size_t partition, Visitor<Records> visit) const {
  const std::size_t stride = layout_.stride;
  const std::size_t run = 32 * chunk_records_;
  Buffer<std::byte> buffer;
  for (const ThreadBins& own : by_worker_) {
    for (const Extent& extent : own.bins[partition].spilled) {
      for (std::uint64_t first = 0; first < extent.records; first += run) {
        const std::size_t count = std::min(run, extent.records - first);
        buffer.resize(count * stride + packing_slack);
        file_->read(extent.offset + first * stride, {buffer.data(), count * stride});
        visit({buffer.data(), count, stride});
      }
    }
    for_each_chunk(own, partition, visit);
  }
}

void Bins::clear(std::size_t partition) {
  for (ThreadBins& own : by_worker_) {
    release(own, partition);
    own.bins[partition].spilled = {};
  }
}

void Bins::exchange(Ranks& ranks) {
  if (ranks.alone()) return;
  constexpr std::size_t round_bytes = 1 << 20;
  const auto put_word = [](std::string& message, Word word) {
    message.append(reinterpret_cast<const char*>(&word), sizeof word);
  };
  // A message is a list of partition, count and records, and then whether more is to come.
  std::size_t next = 0;
  for (bool more = true; more;) {
    std::vector<std::string> messages(ranks.size());
    for (std::size_t bytes = 0; next < layout_.count() && bytes < round_bytes; ++next) {
      const std::size_t owner = next % ranks.size();
      const std::uint64_t count = size(next);
      if (owner == ranks.rank() || count == 0) continue;
      put_word(messages[owner], next);
      put_word(messages[owner], count);
      read(next, [&](Records run) {
        messages[owner].append(reinterpret_cast<const char*>(run.data), run.count * run.stride);
      });
      bytes += count * layout_.stride;
      clear(next);
    }
    for (std::string& message : messages) put_word(message, Word{next < layout_.count()});

    more = false;
    for (const std::string& message : ranks.exchange(std::move(messages))) {
      const auto* at = reinterpret_cast<const std::byte*>(message.data());
      const std::byte* const end = at + message.size() - sizeof(Word);
      while (at < end) {
        const Records run{at + 2 * sizeof(Word), load_word(at + sizeof(Word)), layout_.stride};
        append(load_word(at), run);
        at = run.data + run.count * run.stride;
      }
      more = more || load_word(end) != 0;
    }
  }
}

}  // namespace fewest
