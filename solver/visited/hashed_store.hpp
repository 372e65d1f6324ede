// Layers of any space, in hashed sets of whole keys. Narrow layers go through one small set on one
// thread, and cost nothing up front; wide ones are handed to the partitioned search.
// Reversible moves need only the two newest layers. One-way moves cost 1.25 to 1.9 keys a state,
// and a path one more key a state.
#pragma once

#include "solver/visited/layer_log.hpp"
#include "solver/visited/partitions/partitioned_search.hpp"

#include <map>

namespace fewest {

class HashedStore final : public Store {
 public:
  HashedStore(const Space& space, Keys starts, Keep keep, Context& context, WorkDir* work_dir);

  std::uint64_t advance(bool last) override;
  void scan(std::size_t depth, Scan visit) override;
  Keys list(std::size_t depth) override;
  void complete(std::size_t depth, KeyList& found) override;

 private:
  /// Where the two newest layers are.
  enum class Home : std::uint8_t { lists, partitions, work_dir };

  std::uint64_t sixteenth_of_memory() const;
  bool wants_partitions() const;
  std::uint64_t expected_keys() const;
  std::uint64_t keys_to_partition() const;
  void move_to_partitions();
  void move_to_lists();
  void refill_recent();
  void advance_lists();
  void advance_partitions(bool last);
  void scan_share(Keys keys, Scan visit) const;
  void scan_stored(std::size_t first_depth, std::size_t last_depth, Scan visit);

  const Space& space_;
  const Traits& traits_;
  std::size_t words_;
  Keys starts_;
  Keep keep_;
  Context& context_;
  WorkDir* work_dir_;

  Home home_ = Home::lists;
  std::size_t layers_ = 0;
  std::uint64_t previous_width_ = 0, width_ = 0, states_ = 0;
  std::uint64_t generated_ = 0;  // from the previous layer

  KeyList previous_, current_, next_;
  KeySet seen_;  // recent states; with one-way moves all of them, until the partitions take over
  std::size_t refill_at_ = 0;
  Batches batches_;
  std::unique_ptr<PartitionedSearch> partitions_;

  std::optional<LayerLog> narrow_past_;
  std::map<std::size_t, WideLayerPtr> wide_past_;
};

}  // namespace fewest
