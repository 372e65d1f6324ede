#include "cli/notation.hpp"

#include <fewest/text.hpp>

namespace fewest::cli {
namespace {

bool needs_quotes(char c) { return c == '"' || c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

std::string in_quotes(std::string_view move) {
  std::string text = "\"";
  for (const char c : move) {
    if (c == '"' || c == '\\' || c == '\n') text += '\\';
    text += c == '\n' ? 'n' : c;
  }
  return text + '"';
}

/// Whether no move is empty or needs quotes. It has no branch, so that it is vectorised.
bool is_plain(std::string_view moves) {
  unsigned char awkward = moves.starts_with('\0') ? 1 : 0;
  for (std::size_t i = 1; i < moves.size(); ++i) {
    const auto c = static_cast<unsigned char>(moves[i - 1]);
    awkward |= static_cast<unsigned char>(static_cast<unsigned char>(c - 1) < ' ') |
               static_cast<unsigned char>(c == '"') |
               static_cast<unsigned char>((c | moves[i]) == 0);
  }
  return awkward == 0;
}

}  // namespace

void for_each_move(const Transcript& moves, const Wording& wording,
                   Visitor<std::string_view> visit) {
  for (std::string_view rest = moves.text; !rest.empty();) {
    const std::size_t length = wording.letters ? 1 : rest.find('\0');
    visit(rest.substr(0, length));
    rest.remove_prefix(wording.letters ? 1 : length + 1);
  }
}

void write_moves(Output& out, Transcript moves, const Wording& wording) {
  if (wording.letters) {
    out.write(moves.text);
  } else if (is_plain(moves.text)) {
    for (char& c : moves.text) c = c == '\0' ? ' ' : c;
    out.write(trim_end(moves.text));
  } else {
    std::string_view gap;
    for_each_move(moves, wording, [&](std::string_view move) {
      out.write(std::exchange(gap, " "));
      out.write(move.empty() || std::ranges::any_of(move, needs_quotes) ? in_quotes(move) : move);
    });
  }
  out.write("\n");
}

std::optional<std::string> take_move(std::string_view& line, const Wording& wording) {
  line.remove_prefix(
      std::min(line.find_first_not_of(wording.letters ? " \t\r\n," : blanks), line.size()));
  if (line.empty()) return std::nullopt;
  std::string move;
  std::size_t end = wording.letters ? 1 : std::min(line.find_first_of(blanks), line.size());
  if (line.front() != '"' || wording.letters) {
    move = line.substr(0, end);
  } else {
    for (end = 1; end < line.size() && line[end] != '"'; ++end) {
      const bool escaped = line[end] == '\\' && end + 1 < line.size();
      if (escaped) ++end;
      move += escaped && line[end] == 'n' ? '\n' : line[end];
    }
    if (end++ == line.size()) throw Error("a quote in the moves is never closed: " + quote(line));
  }
  line.remove_prefix(end);
  return move;
}

}  // namespace fewest::cli
