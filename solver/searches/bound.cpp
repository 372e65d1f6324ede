#include "solver/searches/bound.hpp"

#include "solver/bfs/layers.hpp"
#include "solver/views.hpp"

#include <map>

namespace fewest {

class PatternCache {
 public:
  struct Table {
    std::mutex building;
    std::shared_ptr<const Block> distances;
  };

  Table& table(const std::string& name) {
    const std::lock_guard lock(mutex_);
    return tables_[name];
  }
  std::uint64_t add_work(const std::string& family, std::uint64_t states) {
    const std::lock_guard lock(mutex_);
    return work_[family] += states;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, Table> tables_;
  std::map<std::string, std::uint64_t> work_;
};

std::shared_ptr<PatternCache> make_pattern_cache() { return std::make_shared<PatternCache>(); }

namespace {

constexpr unsigned entry_bits_step = 4;
constexpr unsigned max_entry_bits = 32;

/// Distances too large for a byte are cut to 255, which is still a lower bound.
std::shared_ptr<const Block> fill_table(const Pattern& pattern, Context& context) {
  const Space& space = pattern.space();
  const Traits& traits = space.traits();
  if (!traits.has_way_back()) {
    throw Error("the pattern '" + pattern.name + "' needs reversible moves or predecessors");
  }
  auto table = std::make_shared<Block>(context.watch, traits.dense_size);
  auto* const distances = table->as<std::uint8_t>();
  std::fill_n(distances, traits.dense_size, 255);
  KeyList goals;
  pattern.starts(goals);

  // The table has a search of its own, so that it does not count against the limit on states.
  const Options& outer = context.watch.options();
  Options options{.threads = context.watch.threads(), .max_memory = outer.max_memory};
  Context inner(options, traits);
  const Backward turned(space);
  Exploration unused;
  const auto record = [&](Keys batch, Cost distance) {
    require_declared_size(traits, batch);
    const auto value = static_cast<std::uint8_t>(distance);
    for (std::size_t i = 0; i < batch.count; ++i) distances[batch.data[i]] = value;
    context.watch.poll();
  };
  sweep({traits.reversible ? space : turned, goals.keys(1), inner}, 254, Disk::never, record,
        unused);
  return table;
}

}  // namespace

Bound::Bound(const Problem& problem)
    : problem_(problem),
      cache_(problem.context.watch.options().patterns),
      exhausted_(!problem.space.traits().has_patterns) {
  if (!cache_ && !exhausted_) cache_ = make_pattern_cache();
}

void Bound::evaluate(std::size_t part, Keys batch, Cost* out) const {
  if (sums_.empty() && problem_.space.traits().has_bound) {
    problem_.space.lower_bounds(batch, out);
    return;
  }
  std::fill_n(out, batch.count, 0);
  if (sums_.empty()) return;
  // All look-ups are announced before the first is used, so that their cache misses overlap.
  thread_local KeyList scratch;
  Word* const all_images = scratch.resize(batch.count * sums_[part].size());
  Word* images = all_images;
  for (const Term& term : sums_[part]) {
    term.pattern->project(batch, images);
    const Word last = term.pattern->space().traits().dense_size - 1;
    const auto* distances = term.table->as<std::uint8_t>();
    for (std::size_t i = 0; i < batch.count; ++i) {
      if (images[i] > last) throw Error("a pattern's `project` gave a key beyond its dense_size");
      __builtin_prefetch(distances + images[i]);
    }
    images += batch.count;
  }
  images = all_images;
  for (const Term& term : sums_[part]) {
    const auto* distances = term.table->as<std::uint8_t>();
    for (std::size_t i = 0; i < batch.count; ++i) out[i] += distances[images[i]];
    images += batch.count;
  }
}

void Bound::evaluate(Keys batch, Cost* out) const {
  evaluate(0, batch, out);
  thread_local Buffer<Cost> other;
  for (std::size_t part = 1; part < parts(); ++part) {
    evaluate(part, batch, other.resize(batch.count));
    for (std::size_t i = 0; i < batch.count; ++i) out[i] = std::max(out[i], other[i]);
  }
}

/// About when the search has cost as much as the tables will. Those too large for any cache are
/// slower both to fill and to use, so they come later.
std::uint64_t Bound::work_before_upgrade() const {
  if (exhausted_) return ~std::uint64_t{0};
  const unsigned next = entry_bits_ + entry_bits_step;
  return std::uint64_t{1} << (next <= 24 ? next - 1 : next + 2);
}

void Bound::upgrade() { upgrade(true); }

bool Bound::upgrade(bool wait) {
  const unsigned bits = entry_bits_ + entry_bits_step;
  std::map<int, std::vector<Term>> sums;
  for (auto& pattern : problem_.space.patterns(std::uint64_t{1} << bits)) {
    PatternCache::Table& table = cache_->table(pattern->name);
    std::unique_lock lock(table.building, std::try_to_lock);
    if (!lock && !wait) return false;
    if (!lock) lock.lock();
    if (!table.distances) {
      exhausted_ = !problem_.context.watch.has_room(2 * pattern->space().traits().dense_size);
      if (exhausted_) return false;
      table.distances = fill_table(*pattern, problem_.context);
    }
    const int sum = pattern->sum;
    sums[sum].push_back({std::move(pattern), table.distances});
  }
  sums_.clear();
  for (auto& [number, terms] : sums) sums_.push_back(std::move(terms));
  entry_bits_ = bits;
  exhausted_ = bits == max_entry_bits;
  return true;
}

void Bound::upgrade_for_shared_work(std::uint64_t states) {
  if (exhausted_) return;
  if (family_.empty()) {
    family_ = "patterns";
    for (const auto& pattern : problem_.space.patterns(1 << 24)) family_ += '\n' + pattern->name;
  }
  const std::uint64_t work = cache_->add_work(family_, states);
  while (work >= work_before_upgrade() && upgrade(false)) {
  }
}

}  // namespace fewest
