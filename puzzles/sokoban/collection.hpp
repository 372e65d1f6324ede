// Files of Sokoban levels: finds each level's title and rows, and leaves the rows unread.
#pragma once

#include <fewest/text.hpp>

namespace fewest::sokoban {

struct Row {
  std::string text;  ///< As written: perhaps run-length encoded, and perhaps several rows.
  std::size_t line;
};

struct Drawing {
  std::string title;
  std::vector<Row> rows;
  std::optional<InputError> fault{};  ///< Why the file could not be read from here on.
};

/// Walls, players, boxes, goals and floor, in all their spellings.
inline constexpr std::string_view cell_characters = "#@p+P$b*B. -_";

/// XSB and SOK: levels with any text between them.
std::vector<Drawing> read_text_collection(const Source& source);

/// SLC, which is XML.
std::vector<Drawing> read_slc_collection(const Source& source);

}  // namespace fewest::sokoban
