#include "solver/bounds/table_files.hpp"

#include <fewest/version.hpp>

#include "solver/disk/file.hpp"
#include "solver/visited/tables/hashing.hpp"

#include <fmt/format.h>

#include <random>

namespace fewest {
namespace {

namespace fs = std::filesystem;

/// The file is this, the recipe, and the entries.
struct TableHead {
  std::array<Cost, PatternTable::unreached> ladder;
  Word rungs, work;
  Word checksum;  ///< Of the rest of this, and of the entries.
};

constexpr std::string_view table_suffix = ".table";
constexpr std::size_t piece_bytes = 1 << 20;

/// Four chains side by side keep up with memory. A change to any one word changes the result.
Word checksum_of(Bytes bytes, Word seed) {
  std::array<Word, 4> chains{mix(seed + 1), 1, 2, 3};
  for (; bytes.size() >= sizeof chains; bytes = bytes.subspan(sizeof chains)) {
    for (std::size_t i = 0; i < chains.size(); ++i)
      chains[i] = mix(std::rotl(chains[i], 32) + load_word(&bytes[i * sizeof(Word)]));
  }
  for (const std::byte last : bytes) chains[0] = mix(std::rotl(chains[0], 32) + Word(last));
  return Width<4>{}.hash(chains.data());
}

/// Calls `prepare(offset, piece)` for each piece of the entries before it is summed.
Word checksum_of(TableHead head, const PatternTable& table, Workers& workers, const auto& prepare) {
  head.checksum = 0;
  std::atomic<Word> sum = checksum_of(std::as_bytes(std::span(&head, 1)), 0);
  const auto all = std::as_writable_bytes(std::span(table.entries));
  workers.run((all.size() + piece_bytes - 1) / piece_bytes, [&](std::size_t number, Worker) {
    const std::size_t offset = number * piece_bytes;
    const auto piece = all.subspan(offset, std::min(piece_bytes, all.size() - offset));
    prepare(offset, piece);
    sum += checksum_of(piece, number + 1);
  });
  return sum;
}

/// Returns whether the work on files got through.
bool try_with_files(Visitor<> work) {
  try {
    work();
    return true;
  } catch (const LimitReached& reached) {
    if (reached.limit != Limit::disk) throw;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the result says so
  }
  return false;
}

}  // namespace

std::vector<StoredTable> stored_tables(const std::string& folder) {
  std::vector<StoredTable> all;
  std::error_code failed;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, failed)) {
    const std::uint64_t bytes = entry.file_size(failed);
    if (failed || entry.path().extension() != table_suffix) continue;
    const fs::file_time_type used = entry.last_write_time(failed);
    if (failed) continue;
    const std::chrono::duration<double> idle = fs::file_time_type::clock::now() - used;
    all.push_back({entry.path(), bytes, idle.count()});
  }
  std::ranges::sort(all, {}, &StoredTable::idle_seconds);
  return all;
}

std::string TableFile::path() const {
  return fmt::format("{}/{}-{:016x}{}", folder_, version,
                     checksum_of(std::as_bytes(std::span(recipe_)), 0), table_suffix);
}

bool TableFile::exists() const {
  std::error_code failed;
  return fs::is_regular_file(path(), failed);
}

std::optional<PatternTable> TableFile::read(std::uint64_t entries, Workers& workers) const {
  PatternTable table;
  const auto read_whole = [&] {
    const File file(path(), File::Mode::read);
    TableHead head{};
    std::string recipe(recipe_.size(), ' ');
    const std::uint64_t first_entry = sizeof head + recipe.size();
    file.read(0, std::as_writable_bytes(std::span(&head, 1)));
    file.read(sizeof head, std::as_writable_bytes(std::span(recipe)));
    if (recipe != recipe_ || file.size() != first_entry + entries ||
        head.rungs > head.ladder.size())
      file.refuse_as_damaged();
    table.entries = Buffer<std::uint8_t>(entries);
    const auto fetch = [&](std::size_t offset, auto piece) {
      file.read(first_entry + offset, piece);
    };
    if (checksum_of(head, table, workers, fetch) != head.checksum) file.refuse_as_damaged();
    table.ladder.assign(head.ladder.data(), head.ladder.data() + head.rungs);
    table.work = head.work;
    table.was_read = true;
  };
  if (!exists() || !try_with_files(read_whole)) return std::nullopt;
  std::error_code failed;
  fs::last_write_time(path(), fs::file_time_type::clock::now(), failed);
  return table;
}

void TableFile::write(const PatternTable& table, Workers& workers) const {
  TableHead head{{}, table.ladder.size(), table.work, 0};
  std::ranges::copy(table.ladder, head.ladder.begin());
  std::uint64_t total = sizeof head + recipe_.size() + table.entries.size();
  if (total > max_stored_table_bytes) return;
  head.checksum = checksum_of(head, table, workers, [](std::size_t, auto) {});
  std::error_code failed;
  fs::create_directories(folder_, failed);
  for (const StoredTable& other : stored_tables(folder_)) {
    total += other.bytes;
    if (total > max_stored_table_bytes) fs::remove(other.path, failed);
  }
  // Should the process die, its draft is one more table that nobody uses.
  const std::string draft =
      fmt::format("{}/draft-{:x}{}", folder_, std::random_device()(), table_suffix);
  const std::array<Bytes, 3> pieces{std::as_bytes(std::span(&head, 1)),
                                    std::as_bytes(std::span(recipe_)),
                                    std::as_bytes(std::span(table.entries))};
  if (try_with_files([&] { File(draft, File::Mode::create).append(pieces); }))
    fs::rename(draft, path(), failed);
  fs::remove(draft, failed);
}

}  // namespace fewest
