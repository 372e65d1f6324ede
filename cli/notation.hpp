// A line of moves, as `--format moves` writes it and `verify` reads it.
#pragma once

#include <fewest/model.hpp>

#include "cli/output.hpp"

namespace fewest::cli {

/// Calls `visit` with each move's notation.
void for_each_move(const Transcript& moves, const Wording& wording,
                   Visitor<std::string_view> visit);

void write_moves(Output& out, Transcript moves, const Wording& wording);

/// Takes the next move from the front of `line`; there is none once only blanks are left.
std::optional<std::string> take_move(std::string_view& line, const Wording& wording);

}  // namespace fewest::cli
