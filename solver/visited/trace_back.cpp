// The way back through the layers. There are no parent links, so parents are looked for.
#include "solver/visited/layers.hpp"
#include "solver/visited/parents.hpp"

namespace fewest {

void Layers::find_parents(std::size_t depth, Keys children, KeyList& parents) {
  parents.clear();
  const Keys layer = store_->list(depth - 1);
  // A lone state must be the parent, and deep spaces are full of them.
  if (layer.count == 1 && children.count > 0) {
    parents.append(layer);
    return;
  }
  if (!space_.can_go_back() || grouped_) {
    const ParentFilter filter(space_, children);
    collect(depth - 1, parents, [&](Keys batch, KeyList& out) { filter.pick(batch, out); });
    return;
  }
  if (traits_.reversible) {
    edges_.targets.clear();
    space_.expand(children, edges_.targets);
  } else {
    space_.way_back.predecessors(children, edges_);
  }
  const Keys neighbours = edges_.targets.keys(children.words);
  if (store_->look_up(depth - 1, neighbours, parents)) return;
  const KeyFilter filter(neighbours);
  if (layer.data != nullptr) {
    filter.pick(layer, parents);
  } else {
    collect(depth - 1, parents, [&](Keys batch, KeyList& out) { filter.pick(batch, out); });
  }
}

/// Like `find_parents`, but it may leave out all but the least. Interned states are dear to expand,
/// so those beyond a known parent are skipped.
void Layers::find_least_parent(std::size_t depth, const Word* child, KeyList& parents) {
  if (!space_.interning.has_move || space_.can_go_back() || grouped_) {
    find_parents(depth, {child, 1, traits_.words()}, parents);
    return;
  }
  collect(depth - 1, parents, [&](Keys batch, KeyList& out) {
    for (std::size_t i = 0; i < batch.count; ++i) {
      const bool would_be_least = out.empty() || space_.before(batch[i], out.end() - 1);
      if (would_be_least && space_.interning.has_move(batch[i], child)) out.push(*batch[i]);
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
    key = space_.least(held.keys(traits_.words()));
    pace(1);
  }
  visit(0, key);
}

}  // namespace fewest
