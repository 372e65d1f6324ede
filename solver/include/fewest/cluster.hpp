// Several processes that run one search together. `fewest-mpi` implements this over MPI.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace fewest {

class Cluster {
 public:
  Cluster() = default;
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  virtual ~Cluster() = default;

  virtual std::size_t rank() const = 0;
  virtual std::size_t size() const = 0;
  /// How many ranks share this machine's memory.
  virtual std::size_t ranks_here() const = 0;
  /// Every rank calls it together, with a message for each rank, and gets one from each.
  virtual std::vector<std::string> exchange(std::vector<std::string> messages) = 0;
};

}  // namespace fewest
