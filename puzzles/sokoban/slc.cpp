#include "puzzles/input/xml.hpp"
#include "puzzles/sokoban/collection.hpp"

namespace fewest::sokoban {
namespace {

struct SlcReader final : XmlReader {
  using XmlReader::XmlReader;

  void open(std::string_view element, Attributes attributes) override {
    if (lower(element) == "level") {
      in_level = true;
      levels.push_back({std::string(trim(attributes["id"].value_or(""))), {{"", line()}}});
    } else if (lower(element) == "l" && in_level) {
      levels.back().rows.push_back({"", line()});
      collect_text(levels.back().rows.back().text);
    }
  }

  void close(std::string_view element) override { in_level &= lower(element) != "level"; }

  std::vector<Drawing> levels;
  bool in_level = false;
};

}  // namespace

std::vector<Drawing> read_slc_collection(const Source& source) {
  SlcReader reader(source);
  try {
    reader.read();
  } catch (const InputError& fault) {
    if (!reader.in_level) reader.levels.emplace_back();
    reader.levels.back().fault = fault;
  }
  return std::move(reader.levels);
}

}  // namespace fewest::sokoban
