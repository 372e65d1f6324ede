// A line of moves, as `--format moves` writes it and `verify` reads it.
#include <fewest/moves.hpp>
#include <fewest/text.hpp>

namespace fewest {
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

void Transcript::for_each(Visitor<std::string_view> visit) const {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t size = letters ? 1 : rest.find('\0');
    visit(rest.substr(0, size));
    rest.remove_prefix(letters ? 1 : size + 1);
  }
}

std::string line_of(Transcript moves) {
  if (moves.letters || moves.length == 0) return std::move(moves.text);
  std::string line;
  if (is_plain(moves.text)) {
    line = std::move(moves.text);
    for (char& c : line) c = c == '\0' ? ' ' : c;
  } else {
    moves.for_each([&](std::string_view move) {
      line.append(move.empty() || std::ranges::any_of(move, needs_quotes) ? in_quotes(move)
                                                                          : move) += ' ';
    });
  }
  line.pop_back();
  return line;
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

}  // namespace fewest
