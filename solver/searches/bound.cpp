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
  std::atomic<std::uint64_t>& work(const std::string& family) {
    const std::lock_guard lock(mutex_);
    return work_[family];
  }

 private:
  std::mutex mutex_;
  std::map<std::string, Table> tables_;
  std::map<std::string, std::atomic<std::uint64_t>> work_;
};

std::shared_ptr<PatternCache> make_pattern_cache() { return std::make_shared<PatternCache>(); }

namespace {

constexpr std::size_t cached_bytes = 1 << 18;
constexpr unsigned entry_bits_step = 4;
constexpr unsigned max_entry_bits = 32;

std::uint64_t entries_of(const Pattern& pattern) {
  return std::min(pattern.space().traits().dense_size - 1, pattern.table_mask) + 1;
}

/// Distances too large for a byte are cut to 255, which is still a lower bound.
std::shared_ptr<const Block> fill_table(const Pattern& pattern, Context& context) {
  const Space& space = pattern.space();
  const Traits& traits = space.traits();
  if (!traits.has_way_back()) {
    throw Error("the pattern '" + pattern.name + "' needs reversible moves or predecessors");
  }
  auto table = std::make_shared<Block>(context.watch, entries_of(pattern));
  auto* const distances = table->as<std::uint8_t>();
  std::fill_n(distances, entries_of(pattern), 255);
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
    for (const Word mask = pattern.table_mask;
         const Word key : std::span(batch.data, batch.count)) {
      distances[key & mask] = std::min(distances[key & mask], value);
    }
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
    if (largest({images, batch.count, 1}) >= entries_of(*term.pattern)) {
      throw Error("a pattern's `project` gave a key beyond its table");
    }
    const auto* distances = term.table->as<std::uint8_t>();
    if (term.table->bytes() > cached_bytes) {
      for (std::size_t i = 0; i < batch.count; ++i) __builtin_prefetch(distances + images[i], 0, 2);
    }
    images += batch.count;
  }
  images = all_images;
  for (const Term& term : sums_[part]) {
    const auto* distances = term.table->as<std::uint8_t>();
    for (std::size_t i = 0, count = batch.count; i < count; ++i) out[i] += distances[images[i]];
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
  return std::uint64_t{1} << (next <= 24 ? next : next + 2);
}

/// Leaves `table` empty if there is no room, or if another search is at it and `wait` is not set.
void Bound::build(const Pattern& pattern, bool wait, std::shared_ptr<const Block>& table) {
  PatternCache::Table& shared = cache_->table(pattern.name);
  std::unique_lock lock(shared.building, std::try_to_lock);
  if (!lock && !wait) return;
  if (!lock) lock.lock();
  Context& context = problem_.context;
  if (!shared.distances &&
      context.watch.has_room(entries_of(pattern) + pattern.space().traits().dense_size)) {
    shared.distances = fill_table(pattern, context);
  }
  table = shared.distances;
}

void Bound::upgrade() {
  entry_bits_ += entry_bits_step;
  exhausted_ = entry_bits_ == max_entry_bits;
  std::vector<Term> terms;
  // Searches that want the same tables at once each build those that no other has begun.
  for (auto& pattern : problem_.space.patterns(std::uint64_t{1} << entry_bits_)) {
    Term& term = terms.emplace_back(Term{std::move(pattern), {}});
    build(*term.pattern, false, term.table);
  }
  std::map<int, std::vector<Term>> sums;
  for (Term& term : terms) {
    build(*term.pattern, true, term.table);
    if (!term.table) {
      exhausted_ = true;
      return;
    }
    sums[term.pattern->sum].push_back(std::move(term));
  }
  sums_.clear();
  for (auto& [number, sum] : sums) sums_.push_back(std::move(sum));
}

void Bound::join_family() {
  if (exhausted_) return;
  std::string family;
  for (const auto& pattern : problem_.space.patterns(1 << 16)) family += pattern->name + '\n';
  shared_work_ = &cache_->work(family);
}

}  // namespace fewest
