// Boards of a fixed size whose pieces are drawn with letters, as Rush Hour and Klotski are.
#pragma once

#include <fewest/definition.hpp>

namespace fewest {

struct LetterBoard {
  int cols = 0;
  std::string cells;  ///< Row by row.
  std::string file;
  std::vector<std::size_t> line_of_row;

  /// A rectangle for each letter or digit that is not `ground`, in reading order. Throws for any
  /// other character or shape; `rule` tells the user what a board is made of.
  Picture pieces(std::string_view ground, const std::string& rule) const;

  InputError error(int row, const std::string& cause) const {
    return {file, line_of_row[static_cast<std::size_t>(row)], cause};
  }
};

/// The boards of a file, each written as rows or as one line.
Instances read_letter_boards(const Source& source, int rows, int cols,
                             std::function<ModelPtr(const LetterBoard&)> make);

/// The pieces' letters on `ground`, which holds every cell.
std::string draw_letters(std::string ground, int cols, const Picture& pieces);

std::string break_into_rows(std::string_view cells, int cols);

}  // namespace fewest
