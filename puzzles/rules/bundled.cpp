// The rule files in puzzles/ are built into the program, and are parsed only when asked for.
#include "puzzles/rules/rules.hpp"

#include <array>

namespace fewest::rules {
namespace {

struct File {
  std::string_view path;
  std::string_view text;

  constexpr std::string_view name() const { return path.substr(0, path.rfind('.')); }
};

constexpr auto bundled = std::to_array<File>({
#include "bundled_rules.inc"
});

constexpr File starter_file = std::to_array<File>({
#include "starter_rules.inc"
})[0];

template <std::size_t I>
void register_one() noexcept {
  static constexpr auto name = [] {
    std::array<char, bundled[I].name().size() + 1> characters{};
    bundled[I].name().copy(characters.data(), characters.size() - 1);
    return characters;
  }();
  static const Registration entry{
      name.data(), [] {
        return define_rules(name.data(),
                            Source::over(std::string(bundled[I].path), bundled[I].text, nullptr));
      }};
}

template <std::size_t... I>
bool register_all(std::index_sequence<I...> /*unused*/) noexcept {
  (register_one<I>(), ...);
  return true;
}

[[maybe_unused]] const bool registered = register_all(std::make_index_sequence<bundled.size()>());

}  // namespace

std::string_view starter(std::string_view from) {
  if (from.empty()) return starter_file.text;
  std::string names;
  for (const File& file : bundled) {
    if (from == file.name() || from == file.path) return file.text;
    names.append(names.empty() ? "" : ", ").append(file.name());
  }
  throw Error("--from takes one of " + names + "; not " + quote(from));
}

}  // namespace fewest::rules
