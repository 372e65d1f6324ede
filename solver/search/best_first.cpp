#include "solver/search/best_first.hpp"

#include "solver/visited/tables/hashing.hpp"
#include "solver/visited/tables/widths.hpp"

namespace fewest {
namespace {

constexpr std::size_t slice_states = 256;
constexpr std::size_t max_batch = 8 * slice_states;
/// A larger search frees its room instead of leaving it to the next.
constexpr std::uint64_t max_spare_states = 1 << 15;
/// A batch grows by a state for so many that were taken without the bound falling.
constexpr std::uint64_t stalls_per_state = 16;
/// States taken early may be wasted, so they stay a small part of the work, and a few at a time.
constexpr std::uint64_t expanded_per_extra = 64;
constexpr std::uint64_t max_filled = 12;

constexpr std::size_t slices_for(std::size_t states) {
  return (states + slice_states - 1) / slice_states;
}

}  // namespace

BestFirst::BestFirst(const Problem& problem, const Bound* bound, bool keeps_ties)
    : space_(problem.space),
      context_(problem.context),
      bound_(bound),
      keeps_ties_(keeps_ties),
      words_(space_.traits().words()),
      states_(space_),
      room_(spare_room() ? std::move(spare_room()) : std::make_unique<Room>()) {
  Buffer<Id>& ids = room_->slices[0].ids;
  states_.insert(problem.starts, ids);
  add_nodes(0);
  generated_ = ids.size();
  for (const Id id : ids) offer(id, 0, id);
}

BestFirst::~BestFirst() {
  if (generated_ > max_spare_states) return;
  room_->open.clear();
  room_->goals.clear();
  spare_room() = std::move(room_);
}

std::unique_ptr<BestFirst::Room>& BestFirst::spare_room() {
  thread_local std::unique_ptr<Room> room;
  return room;
}

inline void BestFirst::add_nodes(std::size_t first_new) {
  const std::size_t count = states_.size() - first_new;
  if (count == 0) return;
  Cost* const bounds = room_->bounds.resize(count);
  if (bound_ == nullptr) {
    std::fill_n(bounds, count, 0);
  } else if (count <= 2 * slice_states) {
    bound_->evaluate({states_[first_new], count, words_}, bounds);
  } else {
    context_.workers.run(slices_for(count), [&](std::size_t slice, Worker) {
      bound_->evaluate(states_.keys().slice(first_new + slice * slice_states, slice_states),
                       bounds + slice * slice_states);
    });
  }
  nodes_.add({bounds, count});
}

[[gnu::always_inline]] inline void BestFirst::offer(Id id, Cost cost, Id parent) {
  const Cost known = nodes_.cost(id), bound = nodes_.bound(id);
  if (cost >= no_way - bound) [[unlikely]] {
    // So dear a way matters only if the search runs out of cheaper ones.
    if (bound != no_way) too_dear_.push(id);
    return;
  }
  if (cost >= known) {
    if (keeps_ties_ && cost == known) ties_.push({parent, id, cost});
    return;
  }
  nodes_.open(id, cost, parent);
  if (cost + bound < context_.progress.ceiling) room_->open.push(cost + bound, id);
}

inline void BestFirst::append_key(KeyList& list, Id id) const {
  if (words_ == 1) {
    list.push(*states_[id]);
  } else {
    list.append(states_[id], words_);
  }
}

inline void BestFirst::add_to_batch(Id id) {
  nodes_.close(id);
  least_bound_ever_ = std::min(least_bound_ever_, nodes_.bound(id));
  room_->batch.push(id);
  append_key(room_->batch_keys, id);
}

void BestFirst::note_the_end(Cost max_cost) {
  cut_ = std::ranges::any_of(too_dear_, [this](Id id) { return nodes_.cost(id) == no_way; });
  if (cut_ && max_cost == no_way) throw Error("the cost of a path overflows 62 bits");
}

bool BestFirst::take_batch(Cost max_cost) {
  room_->batch.clear();
  room_->batch_keys.clear();
  // At the last estimate, whatever a batch holds beside the way to the goal is wasted. So batches
  // stay small while the bound keeps falling, and grow while it does not.
  const std::uint64_t wanted =
      bound_ == nullptr ? max_batch : std::min(1 + stalled_ / stalls_per_state, max_batch);
  while (room_->batch.size() < wanted) {
    if (!room_->open.has_least()) {
      if (!room_->batch.empty()) break;
      if (!room_->open.advance()) {
        note_the_end(max_cost);
        return false;
      }
      least_bound_ = no_way;
    }
    const Id id = room_->open.pop();
    if (!nodes_.is_open(id)) continue;
    cut_ = estimate() > max_cost;
    if (cut_) {
      room_->open.push(estimate(), id);
      return false;
    }
    stalled_ = nodes_.bound(id) < least_bound_ ? 0 : stalled_ + 1;
    least_bound_ = std::min(least_bound_, nodes_.bound(id));
    add_to_batch(id);
  }
  return true;
}

/// Where estimates rarely tie, a batch is a single state, and most of its time is overhead. States
/// that come soon can share it: should a cheaper way to one turn up, it is expanded again. None of
/// them is a goal, since a goal's bound is 0.
inline void BestFirst::fill_batch() {
  const std::size_t wanted =
      std::min<std::uint64_t>(1 + expanded_ / expanded_per_extra, max_filled);
  if (room_->open.has_least() || room_->batch.size() >= wanted) return;
  room_->open.pop_early(wanted - room_->batch.size(), [this](Cost priority, Id id) {
    if (nodes_.bound(id) == 0 || priority > context_.max_cost) return false;
    if (nodes_.is_open(id)) add_to_batch(id);
    return true;
  });
}

inline void BestFirst::find_moves(std::size_t slice) {
  Room& room = *room_;
  const std::size_t first = slice * slice_states * words_;
  const std::size_t count = std::min(slice_states, room.batch.size() - slice * slice_states);
  if (space_.onward_edges) {
    space_.onward_edges({&room.batch_keys[first], count, words_},
                        {&room.parent_keys[first], count, words_}, room.slices[slice].edges);
  } else {
    space_.edges({&room.batch_keys[first], count, words_}, room.slices[slice].edges);
  }
}

/// Drops the moves that are no better than a known way. That is most of them, and as it only reads,
/// all threads can do it at once.
void BestFirst::sift(std::size_t slice) {
  auto& [edges, ids, ways] = room_->slices[slice];
  states_.find({edges.targets.data(), edges.count(), words_}, ids);
  for (const Id id : ids) nodes_.prefetch(id != no_id ? id : 0);
  Way* way = ways.resize(edges.count());
  Word* kept = edges.targets.data();
  with_width<3>(words_, [&](auto width) {
    for (std::size_t i = 0, move = 0; i < edges.ends.size(); ++i) {
      const Id parent = room_->batch[slice * slice_states + i];
      for (const Cost so_far = nodes_.cost(parent); move < edges.ends[i]; ++move) {
        *way = {so_far + edges.cost(move), parent};
        const Cost known = nodes_.cost(ids[move] != no_id ? ids[move] : 0);
        const bool matters = int{ids[move] == no_id} | int{way->cost - Cost{keeps_ties_} < known} |
                             int{known == no_way};
        width.copy(&edges.targets[move * width.words()], kept);
        kept += matters ? width.words() : 0;
        way += matters ? 1 : 0;
      }
    }
  });
  ways.end_at(way);
}

void BestFirst::expand_slices(std::size_t slices) {
  if (slices > room_->slices.size()) room_->slices.resize(slices);
  context_.workers.run(slices, [&](std::size_t slice, Worker) {
    find_moves(slice);
    sift(slice);
  });
  const std::span used = std::span(room_->slices).first(slices);
  const std::size_t first_new = states_.size();
  for (auto& [edges, ids, ways] : used)
    states_.insert({edges.targets.data(), ways.size(), words_}, ids);
  add_nodes(first_new);
  for (const auto& [edges, ids, ways] : used) {
    for (std::size_t i = 0; i < ways.size(); ++i) offer(ids[i], ways[i].cost, ways[i].parent);
  }
}

inline void BestFirst::expand_slice() {
  find_moves(0);
  auto& [edges, ids, ways] = room_->slices[0];
  const std::size_t first_new = states_.size();
  states_.insert({edges.targets.data(), edges.count(), words_}, ids);
  add_nodes(first_new);
  for (std::size_t i = 0, move = 0; i < edges.ends.size(); ++i) {
    const Id parent = room_->batch[i];
    for (const Cost so_far = nodes_.cost(parent); move < edges.ends[i]; ++move)
      offer(ids[move], so_far + edges.cost(move), parent);
  }
}

void BestFirst::expand_batch() {
  Room& room = *room_;
  const std::size_t count = room.batch.size(), slices = slices_for(count);
  if (space_.onward_edges) {
    room.parent_keys.clear();
    for (const Id id : room.batch) append_key(room.parent_keys, nodes_.parent(id));
  }
  slices == 1 ? expand_slice() : expand_slices(slices);
  for (const Slice& slice : std::span(room.slices).first(slices)) {
    const std::size_t moves = slice.edges.count();
    generated_ += moves;
    if (moves > 0) dearest_move_ = std::max(dearest_move_, slice.edges.cost(moves - 1));
  }
  expanded_ += count;
  pace(count);
}

Path BestFirst::path_to(const Word* goal) const {
  const Id last = *std::ranges::find_if(room_->batch,
                                        [&](Id id) { return same_key(states_[id], goal, words_); });
  if (nodes_.cost(last) + nodes_.bound(last) > estimate()) {
    throw PuzzleFault(space_.bounds.own_name, "it is not 0 at a goal");
  }
  require_declared_width(space_, states_.keys());
  Buffer<Id> way;
  way.push(last);
  for (Id id = last; nodes_.parent(id) != id;) way.push(id = nodes_.parent(id));
  Path path(space_.traits(), way.size(), nodes_.cost(last));
  for (std::size_t i = 0; i < way.size(); ++i) path.set(way.size() - 1 - i, states_[way[i]]);
  return path;
}

bool BestFirst::search_on(std::uint64_t budget) {
  while (states_.size() < budget) {
    if (!take_batch(context_.max_cost)) {
      if (!cut_) return false;
      context_.progress.complete(context_.max_cost, states_.size());
      throw LimitReached(Limit::depth);
    }
    if (bound_ != nullptr) fill_batch();
    space_.find_goals(batch(), room_->goals);
    context_.progress.complete(estimate() - 1, states_.size());
    if (!room_->goals.empty()) {
      context_.limits.let_finish();
      context_.progress.best = path_to(room_->goals.data());
      return false;
    }
    context_.allow(states_.size());
    expand_batch();
  }
  return true;
}

std::uint64_t BestFirst::add_cheapest_ways(Buffer<Id>& found) const {
  // Each state's ties form a list. Links count from 1, so that 0 ends it.
  const Buffer<std::size_t> last_tie(states_.size());
  const Buffer<std::size_t> tie_before(ties_.size());
  for (std::size_t i = 0; i < ties_.size(); ++i) {
    if (ties_[i].cost != cost_of(ties_[i].to)) continue;
    tie_before[i] = std::exchange(last_tie[ties_[i].to], i + 1);
  }

  const Buffer<bool> is_found(states_.size());
  for (const Id id : found) is_found[id] = true;
  const auto add = [&](Id id) {
    if (!std::exchange(is_found[id], true)) found.push(id);
  };
  std::uint64_t fewest = ~std::uint64_t{0};
  for (std::uint64_t next = 0, moves = 0; next < found.size(); ++moves) {
    for (const std::size_t end = found.size(); next < end; ++next) {
      const Id id = found[next];
      if (nodes_.parent(id) == id) fewest = std::min(fewest, moves);
      add(nodes_.parent(id));
      for (auto tie = last_tie[id]; tie != 0; tie = tie_before[tie - 1]) add(ties_[tie - 1].from);
      pace(1);
    }
  }
  return fewest;
}

}  // namespace fewest
