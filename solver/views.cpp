#include "solver/views.hpp"

#include <fewest/bits.hpp>
#include <fewest/cpu.hpp>

#include <fmt/format.h>

namespace fewest {

Word largest_of_many(const Word* words, std::size_t count) {
  return with_widest_vectors([words, count] {
    Word most = 0;
    for (std::size_t i = 0; i < count; ++i) most = std::max(most, words[i]);
    return most;
  });
}

Backward::Backward(const Space& inner) : View(inner) { traits_.has_groups = false; }

void Backward::expand(Keys from, KeyList& out) const {
  thread_local Edges moves;
  edges(from, moves);
  out.append(moves.targets.keys(from.words));
}

Canonical::Canonical(const Space& inner) : View(inner) {
  // A move may join two mirror images, and most indices belong to no canonical state.
  traits_.bipartite = false;
  if (!traits_.key_is_index) traits_.dense_size = 0;
}

void Canonical::reduce(KeyList& list, std::size_t first) const {
  inner_.make_canonical(list.data() + first, (list.size() - first) / traits_.words());
}

void Canonical::expand(Keys from, KeyList& out) const {
  const std::size_t first = out.size();
  inner_.expand(from, out);
  reduce(out, first);
}

void Canonical::edges(Keys from, Edges& out) const {
  inner_.edges(from, out);
  reduce(out.targets);
}

void Canonical::goal_states(KeyList& out) const {
  const std::size_t first = out.size();
  inner_.goal_states(out);
  reduce(out, first);
}

void Canonical::predecessors(Keys to, Edges& out) const {
  inner_.predecessors(to, out);
  reduce(out.targets);
}

SmallKeys::SmallKeys(const Space& inner, std::uint64_t size) : View(inner) {
  traits_.dense_size = size;
  traits_.key_is_index = true;
  traits_.key_bits = bits_for(size);
}

void OncePerGroup::expand(Keys from, KeyList& out) const {
  KeyList groups;
  KeyList first_of_group;
  inner_.groups(from, groups.resize(from.count));
  {
    const std::lock_guard lock(mutex_);
    for (std::size_t i = 0; i < from.count; ++i) {
      if (expanded_.insert(groups[i]).second) first_of_group.append(from.slice(i, 1));
    }
  }
  inner_.expand(first_of_group.keys(from.words), out);
}

void refuse_wide_key(const Traits& traits) {
  throw Error(
      fmt::format("encode returned a key of more than the {} bits that {} allows", traits.key_bits,
                  traits.dense_size != 0 && traits.key_is_index ? "dense_size" : "key_bits"));
}

IndexTooLarge::IndexTooLarge(Word culprit, const Traits& traits)
    : Error(fmt::format("the dense index {} is not below dense_size, which is {}", culprit,
                        traits.dense_size)),
      index(culprit) {}

Word require_declared_size(const Traits& traits, Keys indices) {
  const Word index = largest(indices);
  if (index >= traits.dense_size) throw IndexTooLarge(index, traits);
  return index;
}

}  // namespace fewest
