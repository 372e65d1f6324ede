#include "cli/catalog.hpp"

#include <fewest/suggest.hpp>

#include "cli/input.hpp"
#include "cli/plug_in.hpp"
#include "puzzles/rules/rules.hpp"

#include <filesystem>

namespace fewest::cli {

FoundPuzzle find_puzzle(const std::string& name, Cluster* cluster) {
  std::vector<std::string_view> names;
  for (const Registration* entry = Registration::first; entry != nullptr; entry = entry->next) {
    if (entry->name == lower(name)) return {entry->define()};
    names.emplace_back(entry->name);
  }
  const std::string ending = lower(std::filesystem::path(name).extension().string());
  if (ending == ".rules" || ending == ".psvn") {
    const Source file = read_source(name, cluster);
    const auto define = ending == ".rules" ? rules::define_rules : rules::define_psvn;
    return {define(name, file), std::string(file.text)};
  }
  if (ending == ".cpp" || ending == ".cc" || ending == ".cxx") return compile_plug_in(name);
  if (ending == ".so") return load_plug_in(name);
  throw Error("there is no puzzle called " + quote(name) + did_you_mean(name, names) +
              "\n`fewest list` shows the names; a file of your own ends in .rules, .psvn, .cpp "
              "or .so");
}

std::vector<Definition> built_in_puzzles() {
  std::vector<Definition> all;
  for (const Registration* entry = Registration::first; entry != nullptr; entry = entry->next) {
    all.push_back(entry->define());
  }
  std::ranges::sort(all, {}, &Definition::name);
  return all;
}

}  // namespace fewest::cli
