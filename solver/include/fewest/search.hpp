// The searches, on a puzzle whose types are erased. `solve.hpp` has the typed forms.
#pragma once

#include <fewest/model.hpp>

#include <chrono>
#include <functional>
#include <stop_token>

namespace fewest {

enum class Algorithm : std::uint8_t { automatic, bfs, bidirectional, dijkstra, astar, idastar };
enum class Visited : std::uint8_t { automatic, hash };
enum class Status : std::uint8_t { solved, explored, unsolvable, limit };
enum class Limit : std::uint8_t { none, depth, states, time, memory, disk, stopped };

const char* name_of(Algorithm algorithm);
const char* name_of(Status status);

struct Stats {
  Algorithm algorithm = Algorithm::automatic;  ///< The one that ran; `automatic` if none had to.
  std::uint64_t states = 0;
  double depth = 0;  ///< The depth, or cost, that has been searched completely.
  double seconds = 0;
  int threads = 1;                            ///< How many took part.
  std::optional<std::uint64_t> resumed_from;  ///< The depth that the work folder held.
  std::uint64_t bytes_stored = 0;             ///< Written to the work folder's layer files.
  std::uint64_t bytes_exchanged = 0;          ///< Sent between the ranks of a cluster.
};

class Cluster;
class PatternCache;

/// Searches that are given the same cache share their pattern databases.
std::shared_ptr<PatternCache> make_pattern_cache();

struct Options {
  Algorithm algorithm = Algorithm::automatic;
  Visited visited = Visited::automatic;
  int threads = 0;                            ///< 0: every core that the process may use.
  std::optional<double> max_depth{};          ///< With costs, a cost.
  std::optional<std::uint64_t> max_states{};  ///< Checked after each layer or batch.
  std::optional<std::chrono::duration<double>> max_time{};
  std::optional<std::uint64_t> max_memory{};  ///< Bytes, for the whole process.
  std::stop_token stop{};
  /// Called about ten times a second, by one thread at a time.
  std::function<void(const Stats&)> on_progress{};
  /// Tests the puzzle's members against each other on its first states, before searching.
  bool self_check = true;
  std::string work_dir{};  ///< Keeps layers on disk, and resumes from them.
  std::string identity{};  ///< Tells this puzzle and instance from others in a work folder.
  std::shared_ptr<PatternCache> patterns{};
  Cluster* cluster = nullptr;
};

struct Outcome {
  Status status = Status::limit;
  Limit limit = Limit::none;
  std::string reason;  ///< For `unsolvable` and `limit`.
  Stats stats;
};

struct Solution : Outcome {
  Path path;
};

/// The states by their distance from the start.
struct Exploration : Outcome {
  bool complete = false;
  std::vector<std::uint64_t> layers;
  std::vector<Cost> layer_costs;  ///< With costs, the distance of each layer; otherwise empty.
};

/// Is given each batch of states with its distance, nearest first, by one thread at a time.
using LayerVisitor = std::function<void(Keys, Cost)>;

/// A cheapest path from a start to a goal. Throws `Error` for a search that the puzzle cannot
/// support, and passes on what the puzzle throws.
Solution find_path(const Model& model, const Options& options = {});

/// Every reachable state, going on past goals.
Exploration enumerate(const Model& model, const Options& options = {},
                      const LayerVisitor& visit = {});

/// The process's resident memory, in bytes.
std::uint64_t resident_memory();

/// The cores that this process may use.
int available_threads();

}  // namespace fewest
