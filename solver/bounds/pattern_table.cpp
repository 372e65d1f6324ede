#include "solver/bounds/pattern_table.hpp"

#include "solver/search/sweep.hpp"
#include "solver/views/views.hpp"
#include "solver/visited/tables/widths.hpp"

namespace fewest {

std::uint64_t PatternTable::size_for(const Pattern& pattern) {
  return std::min(pattern.space().traits().dense_size - 1, pattern.table_mask) + 1;
}

PatternTable::PatternTable(const Pattern& pattern, Context& context) : entries(size_for(pattern)) {
  constexpr std::uint8_t unreached = 255;
  const Space& space = pattern.space();
  if (!space.can_go_back()) {
    throw Error("the pattern '" + pattern.name + "' needs reversible moves or predecessors");
  }
  std::ranges::fill(entries, unreached);
  std::uint64_t distances = 0;
  std::uint64_t distances_per_rung = 1;
  const auto drop_every_other_rung = [&] {
    for (std::uint8_t& entry : entries) entry = entry == unreached ? entry : entry / 2;
    for (std::size_t rung = 0; 2 * rung < ladder.size(); ++rung) ladder[rung] = ladder[2 * rung];
    ladder.resize((ladder.size() + 1) / 2);
    distances_per_rung *= 2;
  };
  Cost latest = -1;
  const auto record = [&](Keys batch, Cost distance) {
    if (std::exchange(latest, distance) != distance && distances++ % distances_per_rung == 0) {
      ladder.size() < unreached ? ladder.push_back(distance) : drop_every_other_rung();
    }
    const std::uint64_t size = space.traits().dense_size;
    if (const Word last = largest(batch); last >= size) refuse_index(last, size);
    const auto rung = static_cast<std::uint8_t>(ladder.size() - 1);
    std::uint8_t* const table = entries.data();
    for (const Word mask = pattern.table_mask;
         const Word key : std::span(batch.data, batch.count)) {
      table[key & mask] = std::min(table[key & mask], rung);
    }
  };
  KeyList goals;
  pattern.starts(goals);
  sweep({Backward(space), goals.keys(1), context}, record);
}

std::shared_ptr<PatternCache> make_pattern_cache() { return std::make_shared<PatternCache>(); }

std::shared_ptr<const PatternTable> PatternCache::table(const Pattern& pattern, bool wait,
                                                        Context& context) {
  std::unique_lock lock(mutex_);
  Slot& slot = slots_[pattern.name];
  lock.unlock();
  lock = std::unique_lock(slot.building, std::try_to_lock);
  if (!lock && !wait) return nullptr;
  if (!lock) lock.lock();
  const std::uint64_t bytes = PatternTable::size_for(pattern) + pattern.space().traits().dense_size;
  if (slot.table || !context.memory().has_room(bytes)) return slot.table;
  try {
    slot.table = std::make_shared<const PatternTable>(pattern, context);
  } catch (const std::bad_alloc& failure) {
    if (limit_of(failure) != Limit::memory) throw;
  }
  return slot.table;
}

std::atomic<std::uint64_t>& PatternCache::work(const std::string& family) {
  const std::lock_guard lock(mutex_);
  return work_[family];
}

}  // namespace fewest
