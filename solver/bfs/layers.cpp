#include "solver/bfs/layers.hpp"

#include "solver/bfs/dense_store.hpp"
#include "solver/bfs/hashed_store.hpp"
#include "solver/tables/sieve.hpp"
#include "solver/views.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace fewest {

namespace {

/// Bit arrays of this many indices take milliseconds to clear.
constexpr std::uint64_t cheap_size = 1 << 28;

}  // namespace

Layers::Layers(const Space& space, Keys starts, Keep keep, Context& context, Disk disk)
    : space_(space), traits_(space.traits()), keep_(keep), context_(context) {
  const Options& options = context.watch.options();
  starts_.append(starts);
  if (disk == Disk::if_asked && !options.work_dir.empty()) {
    work_dir_ = std::make_unique<WorkDir>(space, starts, keep, context);
    stored_layers_ = work_dir_->layer_sizes().size();
    if (stored_layers_ > 0) {
      const bool ended = stored_layers_ > 1 && work_dir_->layer_sizes().back() == 0;
      context.watch.stats.resumed_from = stored_layers_ - (ended ? 2 : 1);
    }
  }
  may_turn_dense_ = (traits_.dense_size != 0 || traits_.words() == 1) &&
                    options.visited == Visited::automatic && !work_dir_ && context.ranks.alone();
  states_ = width_ = open_store(may_turn_dense_ && is_time_for_dense());
}

Layers::~Layers() = default;

/// Many puzzles that declare no dense index still have keys small enough to be one.
void Layers::look_at_keys() {
  KeyList maxima;
  collect(depth_, maxima, [](Keys batch, KeyList& out) { out.push(largest(batch)); });
  largest_key_ = std::max(largest_key_, largest(maxima.keys(1)));
}

/// Bit arrays cost their whole size, so a search starts hashed until it has shown that it is large.
bool Layers::is_time_for_dense() const {
  const std::uint64_t size = traits_.dense_size;
  if (size != 0 && traits_.key_is_index && size <= cheap_size) return states_ >= size >> 17 << 5;
  const std::uint64_t held = keep_ == Keep::all || !traits_.reversible ? states_ : 8 * width_;
  return held >= std::max<std::uint64_t>((size != 0 ? size : largest_key_) / 64, 4096);
}

/// Opens a store, brings it to the present depth, and returns that layer's size.
std::uint64_t Layers::open_store(bool dense) {
  store_.reset();
  small_keys_.reset();
  if (dense && traits_.dense_size == 0) {
    // A larger key means starting again, and room that is never touched costs no time.
    const std::uint64_t spare =
        std::min(std::bit_floor(context_.watch.memory_limit() / 4), cheap_size);
    const std::uint64_t size = std::max(2 * std::bit_ceil(largest_key_ + 1), spare);
    small_keys_ = std::make_unique<SmallKeys>(
        space_, std::min(size, Word{1} << std::min<std::size_t>(traits_.key_bits, 62)));
  }
  const Space* space = small_keys_ ? small_keys_.get() : &space_;
  if (dense) may_turn_dense_ = false;
  dense = dense && context_.watch.has_room(DenseStore::bytes_needed(space->traits(), keep_));
  if (!dense) space = &space_;
  if (traits_.has_groups) space = (once_per_group_ = std::make_unique<OncePerGroup>(*space)).get();

  const Keys starts = starts_.keys(traits_.words());
  if (dense) {
    store_ = std::make_unique<DenseStore>(*space, starts, keep_, context_);
  } else {
    store_ = std::make_unique<HashedStore>(*space, starts, keep_, context_, work_dir_.get());
  }
  for (std::size_t depth = 0; depth < depth_; ++depth) store_->advance(false);
  return store_->advance(false);
}

bool Layers::advance(bool last) {
  bool reopen = false;
  if (may_turn_dense_ && (traits_.dense_size != 0 || states_ >= next_look_)) {
    next_look_ = 2 * states_;
    if (traits_.dense_size == 0) look_at_keys();
    reopen = is_time_for_dense();
  }
  for (;; reopen = true) {
    try {
      if (reopen) open_store(is_time_for_dense());
      width_ = store_->advance(last);
      break;
    } catch (const IndexTooLarge& misfit) {
      if (!small_keys_) throw;
      require_declared_width(traits_, {&misfit.index, 1, 1});
      largest_key_ = misfit.index;
      may_turn_dense_ = true;
    }
  }
  if (width_ == 0) return false;
  states_ += width_;
  ++depth_;
  return true;
}

void Layers::collect_from_store(std::size_t depth, KeyList& found, Visitor<Keys, KeyList&> pick) {
  if (found_by_lane_.size() == 1) found_by_lane_.resize(context_.workers.lanes() + 1);
  store_->scan(depth,
               [&](Keys keys, Lane lane) { pick(keys, lane == 0 ? found : found_by_lane_[lane]); });
  for (KeyList& more : found_by_lane_) {
    if (more.empty()) continue;
    found.append(more.keys(1));
    more.clear();
  }
  store_->complete(depth, found);
}

void Layers::find_parents(std::size_t depth, Keys children, KeyList& parents) {
  parents.clear();
  const Keys layer = store_->list(depth - 1);
  // A lone state must be the parent, and deep spaces are full of them.
  if (layer.count == 1 && children.count > 0) {
    parents.append(layer);
    return;
  }
  if (!traits_.reversible && (!traits_.has_predecessors || traits_.has_groups)) {
    expand_to_find_parents(depth, children, parents);
    return;
  }
  if (traits_.reversible) {
    edges_.targets.clear();
    space_.expand(children, edges_.targets);
  } else {
    space_.predecessors(children, edges_);
  }
  const Keys neighbours = edges_.targets.keys(children.words);
  if (store_->look_up(depth - 1, neighbours, parents)) return;
  const Sieve sieve(context_.watch, neighbours);
  if (layer.data != nullptr) {
    sieve.pick(layer, parents);
  } else {
    collect(depth - 1, parents, [&](Keys batch, KeyList& out) { sieve.pick(batch, out); });
  }
}

/// With no way back, the layer is expanded again. That needs no hashing, and few batches hit.
void Layers::expand_to_find_parents(std::size_t depth, Keys children, KeyList& parents) {
  const Sieve sieve(context_.watch, children);
  const auto leads_to_child = [&](Keys batch) {
    thread_local Expander expander;
    thread_local KeyList hits;
    hits.clear();
    expander.run(space_, batch, [&](Keys successors) { sieve.pick(successors, hits); });
    return !hits.empty();
  };
  std::mutex mutex;
  boost::unordered_flat_map<Word, bool> verdict_of_group;
  const auto is_parent = [&](Keys state) {
    if (!traits_.has_groups) return leads_to_child(state);
    Word group = 0;
    space_.groups(state, &group);
    const std::lock_guard lock(mutex);
    const auto [verdict, fresh] = verdict_of_group.try_emplace(group);
    if (fresh) verdict->second = leads_to_child(state);
    return verdict->second;
  };
  collect(depth - 1, parents, [&](Keys keys, KeyList& out) {
    for (std::size_t first = 0; first < keys.count; first += 128) {
      const Keys batch = keys.slice(first, 128);
      if (!traits_.has_groups && batch.count > 2 && !leads_to_child(batch)) continue;
      for (std::size_t i = 0; i < batch.count; ++i) {
        if (is_parent(batch.slice(i, 1))) out.append(batch.slice(i, 1));
      }
    }
  });
}

/// Like `find_parents`, but it may leave out all but the least. Where states are dear to expand,
/// those beyond a known parent are skipped.
void Layers::find_least_parent(std::size_t depth, const Word* child, KeyList& parents) {
  if (!traits_.interned || traits_.has_way_back() || traits_.has_groups ||
      !space_.find_parents({}, child, parents)) {
    find_parents(depth, {child, 1, traits_.words()}, parents);
    return;
  }
  collect(depth - 1, parents, [&](Keys batch, KeyList& out) {
    for (std::size_t i = 0; i < batch.count; ++i) {
      if (out.empty() || space_.before(batch[i], out.end() - 1))
        space_.find_parents(batch.slice(i, 1), child, out);
    }
  });
}

void Layers::trace_back(const Word* key, Visitor<std::size_t, const Word*> visit) {
  KeyList held;
  KeyList parents;
  for (std::size_t depth = depth_; depth > 0; --depth) {
    visit(depth, key);
    find_least_parent(depth, key, parents);
    if (parents.empty()) {
      throw Error(
          "a state has no move into it from the layer before; `fewest check` shows which "
          "of the puzzle's members is at fault");
    }
    held.swap(parents);
    key = least(space_, held.keys(traits_.words()));
    context_.watch.pace(1);
  }
  visit(0, key);
}

}  // namespace fewest
