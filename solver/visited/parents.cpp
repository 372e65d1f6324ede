// The way back through the layers. There are no parent links, so parents are looked for.
#include "solver/visited/parents.hpp"

#include <fewest/cpu.hpp>

#include "solver/visited/layers.hpp"

namespace fewest {

bool ParentFilter::leads_to_child(Keys states) const {
  constexpr std::size_t stretch = 256;  // a state with many moves tends to hit early
  thread_local Batches batches;
  thread_local KeyList hits;
  hits.clear();
  batches.expand(space_, states, [&](Keys successors) {
    for (std::size_t first = 0; first < successors.count && hits.empty(); first += stretch) {
      children_.pick(successors.slice(first, stretch), hits);
    }
    pace(successors.count + 1);
  });
  return !hits.empty();
}

/// The states of a successor group share one answer.
bool ParentFilter::is_parent_by_group(Keys state) const {
  thread_local Buffer<Id> group;
  Word name = 0;
  space_.shortcuts.groups(state, &name);
  std::unique_lock lock(mutex_);
  groups_.insert({&name, 1, 1}, group);
  verdicts_.resize(groups_.size());
  if (const std::optional<bool> known = verdicts_[group[0]]) return *known;
  lock.unlock();
  const bool verdict = leads_to_child(state);
  lock.lock();
  verdicts_[group[0]] = verdict;
  return verdict;
}

void ParentFilter::pick_by_edges(Keys states, KeyList& out) const {
  thread_local Batches batches;
  thread_local KeyList hits;
  batches.edges(space_, states, [&](std::size_t first, const Edges& moves) {
    const Keys targets = moves.targets.keys(states.words);
    for (std::size_t i = 0; i < moves.ends.size(); ++i) {
      hits.clear();
      children_.pick(targets.slice(moves.first(i), moves.ends[i] - moves.first(i)), hits);
      if (!hits.empty()) out.append(states.slice(first + i, 1));
    }
    pace(targets.count + 1);
  });
}

void ParentFilter::pick(Keys batch, KeyList& out) const {
  constexpr std::size_t together = 256, few = 32;
  for (std::size_t i = 0; i < batch.count && space_.shortcuts.groups; ++i) {
    if (is_parent_by_group(batch.slice(i, 1))) out.append(batch.slice(i, 1));
  }
  for (std::size_t first = 0; first < batch.count && !space_.shortcuts.groups; first += together) {
    const Keys some = batch.slice(first, together);
    if (some.count <= few || leads_to_child(some)) pick_by_edges(some, out);
  }
}

void Layers::find_parents(std::size_t depth, Keys children, KeyList& parents) {
  parents.clear();
  const Keys layer = store_->list(depth - 1);
  // A lone state must be the parent, and deep spaces are full of them.
  if (layer.count == 1 && children.count > 0) {
    parents.append(layer);
    return;
  }
  if (!space_.can_go_back() || grouped_) {
    select(depth - 1, parents, ParentFilter(space_, children));
    return;
  }
  if (traits_.reversible) {
    edges_.targets.clear();
    space_.expand(children, edges_.targets);
  } else {
    space_.way_back.predecessors(children, edges_);
  }
  select_neighbours(depth - 1, edges_.targets.keys(children.words), parents);
}

void Layers::select_neighbours(std::size_t depth, Keys neighbours, KeyList& found) {
  if (!store_->look_up(depth, neighbours, found)) select(depth, found, KeyFilter(neighbours));
}

/// Many puzzles can undo their moves and do not say so. Their parents are among the successors.
void Layers::find_parents_by_way_back(std::size_t depth, const Word* child, KeyList& parents) {
  const Keys children{child, 1, traits_.words()};
  parents.clear();
  edges_.targets.clear();
  try {
    space_.expand(children, edges_.targets);
  } catch (const std::runtime_error&) {
    return;  // a goal's own moves may fail
  }
  KeyList near;
  select(depth - 1, near, KeyFilter(edges_.targets.keys(children.words)));
  ParentFilter(space_, children).pick(near.keys(children.words), parents);
}

/// A move changes few bits of a key. So this looks for the parents that differ from the child in
/// the fewest, and tries the layer part by part, from the states that are most like it.
void Layers::find_most_alike_parents(std::size_t depth, const Word* child, KeyList& parents) {
  constexpr std::size_t samples_in_a_list = 64, stride_in_a_store = 251;
  const std::size_t words = traits_.words();
  const Keys list = store_->list(depth - 1);
  const std::size_t stride =
      list.data != nullptr ? list.count / samples_in_a_list + 1 : stride_in_a_store;
  const auto unlikeness = [child, words](const Word* key) {
    return Width<0>{words}.differing_bits(key, child);
  };
  KeyList sample;
  collect(depth - 1, sample, [&](Keys batch, KeyList& out) {
    for (std::size_t i = stride / 2; i < batch.count; i += stride) out.push(unlikeness(batch[i]));
  });
  std::ranges::sort(sample);
  const ParentFilter is_parent(space_, {child, 1, words});
  const Word most = 64 * words;
  KeyList found;
  for (Word low = 0, share = 1; found.empty() && low <= most; share *= 4) {
    const std::size_t place = sample.size() * share / samples_in_a_list;
    const Word high = place < sample.size() ? sample[place] : most;
    if (high < low) continue;
    collect(depth - 1, found, [&](Keys batch, KeyList& out) {
      thread_local KeyList part;
      Word* const first = part.resize(batch.count * words);
      part.end_at(with_width(words, [&](auto width) {
        return with_best_cpu([=, span = high - low] {
          Word* end = first;
          for (std::size_t i = 0; i < batch.count; ++i) {
            const Word* key = batch.data + i * width.words();
            width.copy(key, end);
            end += width.differing_bits(key, child) - low <= span ? width.words() : 0;
          }
          return end;
        });
      }));
      is_parent.pick(part.keys(words), out);
    });
    low = high + 1;
  }
  Word least = most;
  for (std::size_t at = 0; at < found.size(); at += words)
    least = std::min(least, unlikeness(&found[at]));
  parents.clear();
  for (std::size_t at = 0; at < found.size(); at += words) {
    if (unlikeness(&found[at]) == least) parents.append(&found[at], words);
  }
}

/// Like `find_parents`, but it may leave out all but the one to take. Interned states are dear to
/// expand, so those beyond a known parent are skipped.
void Layers::find_least_parent(std::size_t depth, const Word* child, KeyList& parents) {
  if (space_.can_go_back() || grouped_)
    return find_parents(depth, {child, 1, traits_.words()}, parents);
  if (const Keys layer = store_->list(depth - 1); layer.count == 1) {
    parents.clear();
    return parents.append(layer);
  }
  find_parents_by_way_back(depth, child, parents);
  if (!parents.empty()) return;
  if (!space_.interning) return find_most_alike_parents(depth, child, parents);
  if (!space_.interning.has_move) return find_parents(depth, {child, 1, 1}, parents);
  collect(depth - 1, parents, [&](Keys batch, KeyList& out) {
    for (std::size_t i = 0; i < batch.count; ++i) {
      const bool would_be_least = out.empty() || space_.before(batch[i], out.end() - 1);
      if (would_be_least && space_.interning.has_move(batch[i], child)) out.push(*batch[i]);
    }
  });
}

void Layers::trace_back(std::size_t depth, const Word* key,
                        Visitor<std::size_t, const Word*> visit) {
  KeyList held;
  KeyList parents;
  for (; depth > 0; --depth) {
    visit(depth, key);
    find_least_parent(depth, key, parents);
    if (parents.empty()) blame_puzzle("a state has no move into it from the layer before");
    held.swap(parents);
    key = space_.least(held.keys(traits_.words()));
    pace(1);
  }
  visit(0, key);
}

}  // namespace fewest
