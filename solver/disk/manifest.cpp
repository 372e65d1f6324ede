#include "solver/disk/manifest.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

namespace fewest {
namespace {

namespace fs = std::filesystem;

constexpr Word format_version = 1;
constexpr Word magic = 0x0a0d747365776566;  // "fewest\r\n"
constexpr const char* manifest_name = "fewest.manifest";

struct Header {
  Word magic, version, fingerprint;
};

/// Ends the manifest's file.
struct Trailer {
  Word words, checksum;
};

template <class T>
T read_as(const File& file, std::uint64_t offset) {
  T value{};
  file.read(offset, std::as_writable_bytes(std::span(&value, 1)));
  return value;
}

std::span<const Word> take(std::span<const Word>& words, std::size_t count) {
  if (count > words.size()) throw Error("a work folder's manifest is cut short");
  return std::exchange(words, words.subspan(count)).first(count);
}

}  // namespace

void Segment::append_to(KeyList& words) const {
  for (const Word word : {first_depth, layers, writer, Word{frames.size()}}) words.push(word);
  for (const Frame& frame : frames) {
    for (const Word word : {frame.offset, frame.bytes, frame.keys, frame.checksum})
      words.push(word);
  }
}

Segment Segment::take_from(std::span<const Word>& words) {
  const auto head = take(words, 4);
  Segment segment{head[0], head[1], head[2], {}};
  while (segment.frames.size() < head[3]) {
    const auto frame = take(words, 4);
    segment.frames.push_back({frame[0], frame[1], frame[2], frame[3]});
  }
  return segment;
}

std::string Folder::prefix() const { return fmt::format("fewest-{:016x}-", fingerprint_); }

fs::path Folder::path_of(const Segment& segment) const {
  return path_ / fmt::format("{}{}-{}.layers", prefix(), segment.first_depth, segment.writer);
}

void Folder::write_header(File& file) const {
  const Header header{magic, format_version, fingerprint_};
  file.append(std::as_bytes(std::span(&header, 1)));
}

void Folder::check_header(const File& file) const {
  const auto header = read_as<Header>(file, 0);
  if (header.magic != magic) file.refuse_as_damaged();
  if (header.version != format_version) {
    throw Error(
        fmt::format("{}: this file has format {}, which needs a later fewest, or is damaged",
                    file.path().string(), header.version));
  }
  if (header.fingerprint == fingerprint_) return;
  file.path().filename() == manifest_name ? refuse_as_foreign() : file.refuse_as_damaged();
}

void Folder::refuse_as_foreign() const {
  throw Error(
      (path_ / manifest_name).string() +
      ": this work folder belongs to another puzzle or instance, or the puzzle has changed");
}

std::optional<Manifest> Folder::read_manifest() {
  if (!fs::exists(fs::symlink_status(path_ / manifest_name))) return std::nullopt;
  const File file(path_ / manifest_name, File::Mode::read);
  const Word stored = read_as<Header>(file, 0).fingerprint;
  if (std::ranges::count(accepted_, stored) > 0) fingerprint_ = stored;
  check_header(file);
  const std::uint64_t size = file.size();
  if (size < sizeof(Header) + sizeof(Trailer) + sizeof(Word)) file.refuse_as_damaged();
  const auto trailer = read_as<Trailer>(file, size - sizeof(Trailer));
  // The length stands twice, so that damage to it cannot ask for a huge buffer.
  if (trailer.words >> 32 != (~trailer.words & 0xffffffff)) file.refuse_as_damaged();
  std::vector<Word> content(trailer.words & 0xffffffff);
  read_compressed(file,
                  {sizeof(Header), size - sizeof(Header) - sizeof(Trailer), 0, trailer.checksum},
                  std::as_writable_bytes(std::span(content)));

  std::span<const Word> words(content);
  const auto sizes = take(words, take(words, 1)[0]);
  Manifest manifest{{sizes.begin(), sizes.end()}, {}};
  while (!words.empty()) manifest.segments.push_back(Segment::take_from(words));
  return manifest;
}

void Folder::write_manifest(const Manifest& manifest) const {
  KeyList words;
  words.push(manifest.layer_sizes.size());
  words.append(manifest.layer_sizes.data(), manifest.layer_sizes.size());
  for (const Segment& segment : manifest.segments) segment.append_to(words);

  const fs::path draft = path_ / (prefix() + "manifest.draft");
  fs::remove(draft);
  File file(draft, File::Mode::create);
  write_header(file);
  const Frame frame = write_compressed(file, std::as_bytes(std::span(words.data(), words.size())));
  const Trailer trailer{~Word{words.size()} << 32 | words.size(), frame.checksum};
  file.append(std::as_bytes(std::span(&trailer, 1)));
  file.make_durable();

  // The new segments' names must be on disk before the manifest that lists them.
  const File folder(path_, File::Mode::read);
  folder.make_durable();
  fs::rename(draft, path_ / manifest_name);
  folder.make_durable();
}

std::shared_ptr<File> Folder::create(const Segment& segment) const {
  auto file = std::make_shared<File>(path_of(segment), File::Mode::create);
  write_header(*file);
  return file;
}

std::shared_ptr<File> Folder::open(const Segment& segment) const {
  auto file = std::make_shared<File>(path_of(segment), File::Mode::read);
  check_header(*file);
  std::uint64_t size = sizeof(Header);
  for (const Frame& frame : segment.frames) size += frame.bytes;
  if (file->size() != size) file->refuse_as_damaged();
  return file;
}

void Folder::remove(const Segment& segment) const { fs::remove(path_of(segment)); }

void Folder::tidy(const Manifest& manifest) const {
  std::set<fs::path> listed;
  for (const Segment& segment : manifest.segments) listed.insert(path_of(segment));
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    // Only a name that `path_of` gives is ours: a user's copy of such a file is not.
    const std::string name = entry.path().filename();
    if (!name.starts_with(prefix()) || listed.contains(entry.path())) continue;
    Segment segment;
    char* rest = nullptr;
    segment.first_depth = std::strtoull(name.c_str() + prefix().size(), &rest, 10);
    segment.writer = *rest == '-' ? std::strtoull(rest + 1, nullptr, 10) : 0;
    if (path_of(segment) == entry.path()) remove(segment);
  }
}

}  // namespace fewest
