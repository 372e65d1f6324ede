#include "solver/bounds/bound.hpp"

#include "solver/visited/tables/widths.hpp"

namespace fewest {
namespace {

// The sizes of tables, in bits of their index.
constexpr unsigned bits_step = 2, last_bits = 32;
/// So many entries are read from a file for the work of one state.
constexpr std::uint64_t stored_entries_per_work = 64;
/// Later runs are counted on to pay for the rest.
constexpr double share_of_stored_table = 0.5;
constexpr std::uint64_t never = ~std::uint64_t{0};
/// Look-ups in a table of at most this size hardly miss the cache.
constexpr std::size_t cached_bytes = 1 << 18;
constexpr std::size_t least_plain_batch = 16;
/// No sum of entries can pass for a dead end.
constexpr Cost max_entry_cost = no_way >> 16;

/// Each table once.
std::map<std::string_view, const Pattern*> tables_of(const Patterns& patterns) {
  std::map<std::string_view, const Pattern*> all;
  for (const auto& pattern : patterns) all.emplace(pattern->name, pattern.get());
  return all;
}

}  // namespace

Bound::Bound(const Space& space, Context& context)
    : space_(space),
      context_(context),
      first_bits_(space.bounds.first_table_bits),
      max_bits_(last_bits),
      due_(space.bounds.patterns ? space.bounds.first_tables_after : never) {}

void Bound::evaluate(std::size_t part, Keys batch, Cost* out) const {
  if (part == sums_.size() && space_.bounds.own) {
    space_.bounds.own(batch, out);
    return;
  }
  std::fill_n(out, batch.count, 0);
  if (sums_.empty()) return;
  // All look-ups are announced before the first is used, so that their cache misses overlap.
  thread_local KeyList scratch;
  Word* const all_images = scratch.resize(batch.count * sums_[part].size());
  Word* images = all_images;
  for (const Term& term : sums_[part]) {
    const Buffer<std::uint8_t>& entries = term.table->entries;
    term.pattern->project(batch, images);
    if (largest({images, batch.count, 1}) >= entries.size()) {
      throw PuzzleFault("patterns", "`project` gave a key beyond its table");
    }
    if (const std::uint8_t* table = entries.data(); entries.size() > cached_bytes) {
      for (std::size_t i = 0; i < batch.count; ++i) __builtin_prefetch(table + images[i], 0, 2);
    }
    images += batch.count;
  }
  images = all_images;
  // Where moves can be undone, a dead end shows at the start, which is a small batch.
  const bool adds_entries = batch.count > least_plain_batch && space_.traits().reversible &&
                            std::ranges::all_of(sums_[part], &Term::is_plain);
  for (const Term& term : sums_[part]) {
    const std::uint8_t* const table = term.table->entries.data();
    if (adds_entries) {
      for (std::size_t i = 0, count = batch.count; i < count; ++i) out[i] += table[images[i]];
    } else {
      for (std::size_t i = 0; i < batch.count; ++i)
        out[i] = std::min(out[i] + term.costs[table[images[i]]], no_way);
    }
    images += batch.count;
  }
}

void Bound::evaluate_all(Keys batch, Cost* out) const {
  evaluate(0, batch, out);
  thread_local Buffer<Cost> other;
  for (std::size_t part = 1; part < parts(); ++part) {
    evaluate(part, batch, other.resize(batch.count));
    for (std::size_t i = 0; i < batch.count; ++i) out[i] = std::max(out[i], other[i]);
  }
}

/// One of the two may count fractions while the other does not. A pattern without costs counts
/// moves, of which nothing is known but that they cost something, so they stay single units.
void Bound::convert_ladder(Term& term) const {
  const auto* puzzle = dynamic_cast<const SimplerPuzzle*>(term.pattern.get());
  const Traits& simpler = puzzle != nullptr ? puzzle->space().traits() : space_.traits();
  const Cost unit = simpler.has_costs ? space_.traits().cost_unit : 1;
  for (const Cost distance : term.table->ladder) {
    const Cost cost = unit >= simpler.cost_unit
                          ? std::min(distance, no_way / unit) * (unit / simpler.cost_unit)
                          : distance / simpler.cost_unit;
    term.is_plain = term.is_plain && cost == std::ssize(term.costs);
    term.costs.push_back(std::min(cost, max_entry_cost));
  }
  term.costs.resize(256, no_way);
}

const Patterns& Bound::patterns_at(unsigned bits) {
  if (!offers_.contains(bits)) offers_[bits] = space_.bounds.patterns(std::uint64_t{1} << bits);
  return offers_[bits];
}

Family& Bound::family() {
  if (family_) return *family_;
  std::string name;
  for (const auto& pattern : patterns_at(first_bits_)) name += pattern->name + '\n';
  return *(family_ = context_.patterns().family(name));
}

void Bound::join_family() {
  if (has_joined_ || !space_.bounds.patterns) return;
  has_joined_ = true;
  if (family().largest_bits > 0 || bits_ > 0) due_ = 0;
}

/// The work that those tables would take; nothing if they are no more than it has.
std::optional<std::uint64_t> Bound::price_at(unsigned bits) {
  const auto held = tables_of(bits_ > 0 ? patterns_at(bits_) : offers_[0]);
  double price = 0;
  for (const auto& [name, pattern] : tables_of(patterns_at(bits))) {
    if (held.contains(name)) continue;
    const auto entries = static_cast<double>(pattern->entries());
    const PatternCache& cache = context_.patterns();
    const double share = has_joined_ && cache.would_store(*pattern) ? share_of_stored_table : 1;
    price += 1 + (share < 1 && cache.is_stored(*pattern) ? entries / stored_entries_per_work
                                                         : entries * work_per_entry_ * share);
  }
  if (price == 0 && (bits_ == 0 || patterns_at(bits).size() <= patterns_at(bits_).size()))
    return std::nullopt;
  return has_joined_ && bits <= family().largest_bits ? 0 : static_cast<std::uint64_t>(price);
}

bool Bound::plan_for(std::uint64_t work) {
  const std::lock_guard lock(planning_);
  if (planned_bits_ > 0 || work < due_) return planned_bits_ > 0;
  std::uint64_t due = never;
  for (unsigned bits = std::max(bits_ + bits_step, first_bits_); bits <= max_bits_;
       bits += bits_step) {
    // Even asking for patterns takes time.
    const std::uint64_t asking = (std::uint64_t{1} << bits) / stored_entries_per_work;
    const bool is_paid = bits == first_bits_ || (has_joined_ && bits <= family().largest_bits);
    if (asking > work && !is_paid) {
      due = std::min(due, asking);
      break;
    }
    const std::optional<std::uint64_t> price = price_at(bits);
    if (!price) continue;
    if (*price <= work || is_paid) planned_bits_ = bits;
    due = std::min(due, *price);
    if (*price > work && !has_joined_ && !is_paid) break;
  }
  due_ = planned_bits_ > 0 ? 0 : due;
  return planned_bits_ > 0;
}

void Bound::upgrade() {
  const unsigned bits = std::max(std::exchange(planned_bits_, 0), first_bits_);
  PatternCache& cache = context_.patterns();
  std::vector<Term> terms;
  // Searches that want the same tables at once each fill those that no other has begun.
  for (const auto& pattern : patterns_at(bits))
    terms.push_back({pattern, cache.table(*pattern, family(), false, context_)});
  for (Term& term : terms) {
    if (!term.table) term.table = cache.table(*term.pattern, family(), true, context_);
    if (!term.table) {
      max_bits_ = bits - bits_step;
      return;
    }
  }
  bits_ = bits;
  if (has_joined_) family().largest_bits = std::max(family().largest_bits.load(), bits);
  take(std::move(terms));
}

bool Bound::borrow(const Bound& other) {
  if (other.bits_ <= bits_) return false;
  sums_ = other.sums_;
  bits_ = other.bits_;
  work_per_entry_ = other.work_per_entry_;
  planned_bits_ = 0;
  return true;
}

void Bound::take(std::vector<Term> terms) {
  std::set<const PatternTable*> old, tables;
  for (const std::vector<Term>& sum : sums_) {
    for (const Term& term : sum) old.insert(term.table.get());
  }
  std::uint64_t entries = 0, work = 0;
  std::map<int, std::vector<Term>> sums;
  for (Term& term : terms) {
    if (const PatternTable& table = *term.table; tables.insert(&table).second) {
      entries += table.entries.size();
      work += table.work;
      const std::uint64_t fresh = old.contains(&table) ? 0 : table.work;
      context_.progress.table_work += fresh;
      context_.progress.spared_work += table.was_read ? fresh : 0;
    }
    convert_ladder(term);
    sums[term.pattern->sum].push_back(std::move(term));
  }
  sums_.clear();
  for (auto& [number, sum] : sums) sums_.push_back(std::move(sum));
  if (tables.empty()) return;
  work_per_entry_ = static_cast<double>(work) / static_cast<double>(entries);
  context_.progress.stats.tables = {tables.size(), entries, sums_.size()};
}

}  // namespace fewest
