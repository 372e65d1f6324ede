// The puzzle that a name or a path stands for.
#include <fewest/load.hpp>

#include "puzzles/rules/rules.hpp"

#include <array>

// The build lists the entry of each .cpp file in puzzles/.
#define FEWEST_BUILT_IN(entry) extern "C" const fewest::PuzzleEntry entry;
#include "built_in.inc"
#undef FEWEST_BUILT_IN

namespace fewest {
namespace {

#define FEWEST_BUILT_IN(entry) &entry,
constexpr std::array compiled_in{
#include "built_in.inc"
};
#undef FEWEST_BUILT_IN

/// A rule file that is built into the library, and parsed only when it is asked for.
struct Bundled {
  std::string_view path;
  std::string_view text;

  std::string_view name() const { return path.substr(0, path.rfind('.')); }
  Definition define() const {
    return rules::define_rules(std::string(name()), Source::over(std::string(path), text, nullptr));
  }
};

constexpr auto bundled = std::to_array<Bundled>({
#include "bundled_rules.inc"
});
constexpr auto starter = std::to_array<Bundled>({
#include "starter_rules.inc"
});

}  // namespace

Definition find_puzzle(const std::string& name_or_path, const FileReader& read) {
  const std::string name = lower(name_or_path);
  std::vector<std::string_view> names;
  for (const PuzzleEntry* entry : compiled_in) {
    if (names.emplace_back(entry->name) == name) return entry->define(entry->name);
  }
  for (const Bundled& file : bundled) {
    if (names.emplace_back(file.name()) == name) return file.define();
  }
  if (name.ends_with(".rules") || name.ends_with(".psvn")) {
    const Source file = read(name_or_path);
    Definition puzzle =
        (name.ends_with(".rules") ? rules::define_rules : rules::define_psvn)(name_or_path, file);
    puzzle.source = file.text;
    return puzzle;
  }
  throw Error("there is no puzzle called " + quote(name_or_path) + did_you_mean(name, names) +
              "\n`fewest list` shows the names; a file of your own ends in .rules or .psvn, or on "
              "the command line .cpp or .so");
}

std::vector<Definition> built_in_puzzles() {
  std::vector<Definition> all;
  for (const PuzzleEntry* entry : compiled_in) all.push_back(entry->define(entry->name));
  for (const Bundled& file : bundled) all.push_back(file.define());
  std::ranges::sort(all, {}, &Definition::name);
  return all;
}

std::string_view rule_file_starter(std::string_view from) {
  if (from.empty()) return starter[0].text;
  std::string names;
  for (const Bundled& file : bundled) {
    if (from == file.name() || from == file.path) return file.text;
    names.append(names.empty() ? "" : ", ").append(file.name());
  }
  throw Error("--from takes one of " + names + "; not " + quote(from));
}

}  // namespace fewest
