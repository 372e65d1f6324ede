// Other ways to look at a space. A search runs on a view as it does on the puzzle itself.
#pragma once

#include <fewest/space.hpp>

#include <boost/unordered/unordered_flat_set.hpp>

#include <mutex>

namespace fewest {

/// Passes every call on to another space.
class View : public Space {
 public:
  explicit View(const Space& inner) : inner_(inner) { traits_ = inner.traits(); }

  void expand(Keys from, KeyList& out) const override { inner_.expand(from, out); }
  void edges(Keys from, Edges& out) const override { inner_.edges(from, out); }
  void find_goals(Keys batch, KeyList& out) const override { inner_.find_goals(batch, out); }
  void goal_states(KeyList& out) const override { inner_.goal_states(out); }
  void predecessors(Keys to, Edges& out) const override { inner_.predecessors(to, out); }
  void lower_bounds(Keys batch, Cost* out) const override { inner_.lower_bounds(batch, out); }
  void groups(Keys batch, Word* out) const override { inner_.groups(batch, out); }
  void to_index(Keys batch, Word* out) const override { inner_.to_index(batch, out); }
  void from_index(Keys indices, Word* out) const override { inner_.from_index(indices, out); }
  std::vector<std::unique_ptr<Pattern>> patterns(std::uint64_t max_entries) const override {
    return inner_.patterns(max_entries);
  }
  bool before(const Word* a, const Word* b) const override { return inner_.before(a, b); }

 protected:
  const Space& inner_;
};

/// The moves into each state of the batch, in a space with a way back.
inline void edges_into(const Space& space, Keys to, Edges& out) {
  if (space.traits().reversible) {
    space.edges(to, out);
  } else {
    space.predecessors(to, out);
  }
}

/// Every move turned round, for a space with predecessors.
class Backward final : public View {
 public:
  explicit Backward(const Space& inner);
  void expand(Keys from, KeyList& out) const override;
  void edges(Keys from, Edges& out) const override { inner_.predecessors(from, out); }
  void predecessors(Keys to, Edges& out) const override { inner_.edges(to, out); }
};

/// One state for each symmetry class.
class Canonical final : public View {
 public:
  explicit Canonical(const Space& inner);
  void expand(Keys from, KeyList& out) const override;
  void edges(Keys from, Edges& out) const override;
  void goal_states(KeyList& out) const override;
  void predecessors(Keys to, Edges& out) const override;

  /// Makes the keys of `list` canonical, from its word `first` on.
  void reduce(KeyList& list, std::size_t first = 0) const;
};

/// A guess that one-word keys stay below `size`, and so can serve as their own dense index.
class SmallKeys final : public View {
 public:
  SmallKeys(const Space& inner, std::uint64_t size);
};

/// `expand` skips a state if another of its group came before. Good for one search only.
class OncePerGroup final : public View {
 public:
  using View::View;
  void expand(Keys from, KeyList& out) const override;

 private:
  mutable std::mutex mutex_;
  mutable boost::unordered_flat_set<Word> expanded_;
};

Word largest_of_many(const Word* words, std::size_t count);

/// The largest of the keys' last words.
inline Word largest(Keys keys) {
  if (keys.words == 1 && keys.count >= 32) return largest_of_many(keys.data, keys.count);
  Word most = 0;
  for (std::size_t i = 1; i <= keys.count; ++i)
    most = std::max(most, keys.data[i * keys.words - 1]);
  return most;
}

[[noreturn]] void refuse_wide_key(const Traits& traits);

/// Throws unless every key fits the width that the puzzle declared; cutting one short would merge
/// different states.
inline void require_declared_width(const Traits& traits, Keys keys) {
  const std::size_t used = traits.key_bits % 64;
  if (used != 0 && largest(keys) >> used != 0) refuse_wide_key(traits);
}

struct IndexTooLarge : Error {
  IndexTooLarge(Word culprit, const Traits& traits);
  Word index;
};

/// Returns the largest index, or throws `IndexTooLarge` if it is not below `dense_size`.
Word require_declared_size(const Traits& traits, Keys indices);

}  // namespace fewest
