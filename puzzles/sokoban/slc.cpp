#include "puzzles/sokoban/collection.hpp"

#include <expat.h>

namespace fewest::sokoban {
namespace {

constexpr std::size_t max_bytes = std::size_t{1} << 30;

struct Reader {
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser{XML_ParserCreate(nullptr),
                                                                 XML_ParserFree};
  std::vector<Drawing> levels;
  std::size_t lines_before = 0;
  bool in_level = false;
  bool in_row = false;

  std::size_t line() const { return lines_before + XML_GetCurrentLineNumber(parser.get()); }
};

void open_element(void* data, const char* name, const char** attributes) {
  Reader& reader = *static_cast<Reader*>(data);
  if (lower(name) == "level") {
    reader.in_level = true;
    Drawing& level = reader.levels.emplace_back();
    level.rows.push_back({"", reader.line()});
    for (; *attributes != nullptr; attributes += 2) {
      if (lower(attributes[0]) == "id") level.title = trim(attributes[1]);
    }
  } else if (lower(name) == "l" && reader.in_level) {
    reader.in_row = true;
    reader.levels.back().rows.push_back({"", reader.line()});
  }
}

void close_element(void* data, const char* name) {
  Reader& reader = *static_cast<Reader*>(data);
  reader.in_row = false;
  if (lower(name) == "level") reader.in_level = false;
}

void add_text(void* data, const char* text, int size) {
  Reader& reader = *static_cast<Reader*>(data);
  if (reader.in_row) reader.levels.back().rows.back().text.append(text, text + size);
}

}  // namespace

std::vector<Drawing> read_slc_collection(const Source& source) {
  Reader reader;
  XML_Parser parser = reader.parser.get();
  if (parser == nullptr) throw std::bad_alloc();
  XML_SetUserData(parser, &reader);
  XML_SetElementHandler(parser, open_element, close_element);
  XML_SetCharacterDataHandler(parser, add_text);

  // XML allows nothing before its declaration, but editors put blank lines there.
  const std::string_view text = trim(source.text);
  reader.lines_before = source.line_of(text) - 1;
  if (text.size() > max_bytes) throw InputError(source.name, 1, "an SLC file has at most 1 GB");
  if (XML_Parse(parser, text.data(), static_cast<int>(text.size()), 1) != XML_STATUS_OK) {
    if (!reader.in_level) reader.levels.emplace_back();
    reader.levels.back().fault.emplace(
        source.name, reader.line(),
        std::string("bad XML: ") + XML_ErrorString(XML_GetErrorCode(parser)));
  }
  return std::move(reader.levels);
}

}  // namespace fewest::sokoban
