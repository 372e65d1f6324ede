// `fewest-mpi`: the same command line, with the search's partitions spread over MPI ranks.
#include <fewest/error.hpp>

#include "cli/program.hpp"

#include <mpi.h>

#include <algorithm>
#include <cstdint>

namespace fewest::cli {
namespace {

class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks_here_);
    MPI_Comm_free(&machine);
  }
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  /// A rank that leaves early says so, or the others would wait for it for ever.
  ~MpiCluster() override {
    if (leaver_ < 0) swap_lengths(std::vector(size(), leaving));
    MPI_Finalize();
  }

  std::size_t rank() const override { return static_cast<std::size_t>(rank_); }
  std::size_t size() const override { return static_cast<std::size_t>(size_); }
  std::size_t ranks_here() const override { return static_cast<std::size_t>(ranks_here_); }

  std::vector<std::string> exchange(std::vector<std::string> messages) override {
    std::vector<std::uint64_t> lengths(size());
    std::ranges::transform(messages, lengths.begin(), &std::string::size);
    if (leaver_ < 0) lengths = swap_lengths(lengths);
    if (leaver_ >= 0) {
      throw Error("rank " + std::to_string(leaver_) +
                  " left early; can it read the puzzle's files?");
    }
    std::vector<std::string> received(size());
    std::vector<MPI_Request> requests;
    for (std::size_t peer = 0; peer < size(); ++peer) {
      received[peer].resize(lengths[peer]);
      post(MPI_Irecv, received[peer], peer, requests);
      post(MPI_Isend, messages[peer], peer, requests);
    }
    MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
    return received;
  }

 private:
  static constexpr std::uint64_t leaving = ~std::uint64_t{0};
  /// MPI counts bytes in an `int`. Pieces this small also make every large run test the splitting.
  static constexpr std::size_t piece_bytes = 1 << 19;

  std::vector<std::uint64_t> swap_lengths(const std::vector<std::uint64_t>& mine) {
    std::vector<std::uint64_t> theirs(size());
    MPI_Alltoall(mine.data(), 1, MPI_UINT64_T, theirs.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD);
    const auto gone = std::ranges::find(theirs, leaving);
    if (gone != theirs.end()) leaver_ = static_cast<int>(gone - theirs.begin());
    return theirs;
  }

  static void post(auto transfer, std::string& bytes, std::size_t peer,
                   std::vector<MPI_Request>& requests) {
    for (std::size_t first = 0; first < bytes.size(); first += piece_bytes) {
      transfer(&bytes[first], static_cast<int>(std::min(piece_bytes, bytes.size() - first)),
               MPI_BYTE, static_cast<int>(peer), 0, MPI_COMM_WORLD, &requests.emplace_back());
    }
  }

  int rank_ = 0, size_ = 1, ranks_here_ = 1;
  int leaver_ = -1;
};

}  // namespace
}  // namespace fewest::cli

int main(int argc, char** argv) {
  fewest::cli::MpiCluster cluster;
  return fewest::cli::run_program({argv + 1, argv + argc}, &cluster);
}
