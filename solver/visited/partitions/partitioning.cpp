#include "solver/visited/partitions/partitioning.hpp"

#include <fewest/cpu.hpp>

namespace fewest {

Keys Partitioning::keys_of(std::size_t partition, Records records, KeyList& out) const {
  const Keys keys = unpack(records.data, records.count, records.stride, words, out);
  if (words == 1) {
    with_widest_vectors([layout = *this, partition, data = out.data(), count = keys.count] {
      for (std::size_t i = 0; i < count; ++i) {
        data[i] = layout.key_of(partition, data[i] & layout.record_mask);
      }
    });
  }
  return keys;
}

}  // namespace fewest
