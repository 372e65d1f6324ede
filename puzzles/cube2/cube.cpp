#include "puzzles/cube2/cube.hpp"

namespace fewest::cube2 {
namespace {

constexpr std::string_view whole_cube = "yxz";  // about the axes of U, R and F

/// The faces round each of `faces`, clockwise.
constexpr std::array<std::string_view, 6> rings{"FLBR", "UBDF", "URDL", "FRBL", "UFDB", "ULDR"};

Cube quarter_turn(std::size_t face) {
  Cube turn;
  for (std::size_t from = 0; from < corner_names.size(); ++from) {
    std::string name(corner_names[from]);
    if (name.find(faces[face]) == std::string::npos) continue;
    for (char& side : name) {
      if (side != faces[face]) side = rings[face][(rings[face].find(side) + 1) % 4];
    }
    const std::size_t top = name.find_first_of("UD");
    const std::string arrived = (name + name).substr(top, 3);
    const auto to =
        static_cast<std::size_t>(std::ranges::find(corner_names, arrived) - corner_names.begin());
    turn.corner[to] = static_cast<std::uint8_t>(from);
    turn.twist[to] = static_cast<std::uint8_t>((3 - top) % 3);
  }
  return turn;
}

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

Cube Cube::inverse() const {
  Cube result;
  for (std::size_t place = 0; place < corner.size(); ++place) {
    result.corner[corner[place]] = static_cast<std::uint8_t>(place);
    result.twist[corner[place]] = (3 - twist[place]) % 3;
  }
  return result;
}

char Cube::sticker(std::size_t place, char face) const {
  return corner_names[corner[place]][(corner_names[place].find(face) + 3 - twist[place]) % 3];
}

Cube Turn::effect() const {
  const std::size_t axis = whole_cube.find(face);
  const Cube quarter = is_whole_cube() ? quarter_turn(axis).then(quarter_turn(axis + 3).inverse())
                                       : quarter_turn(faces.find(face));
  return quarters == 1 ? quarter : quarters == 2 ? quarter.then(quarter) : quarter.inverse();
}

std::string Turn::notation() const {
  std::string text(1, face);
  if (quarters > 1) text += quarters == 2 ? '2' : '\'';
  return text;
}

const std::array<Cube, 24>& holdings() {
  static const std::array<Cube, 24> all = [] {
    std::array<Cube, 24> found;
    const Cube spin = Turn{'y', 1}.effect();
    Cube cube;
    // Tipping it over these axes in turn brings each face to the top.
    for (const char axis : std::string_view("xzxzxz")) {
      for (int quarter = 0; quarter < 4; ++quarter) {
        found[holding_of(cube)] = cube;
        cube = cube.then(spin);
      }
      cube = cube.then(Turn{axis, 1}.effect());
    }
    return found;
  }();
  return all;
}

std::optional<Turn> take_turn(std::string_view& text) {
  const std::size_t letter = std::string_view("urfdlbxyz").find(lower(text.substr(0, 1)));
  if (text.empty() || letter == std::string_view::npos) return std::nullopt;
  text.remove_prefix(1);
  Turn turn{"URFDLBxyz"[letter], take(text, "2") ? 2 : 1};
  // Word processors and web pages turn the apostrophe into a quote or a prime.
  if (take(text, "'") || take(text, "\u2019") || take(text, "\u2032") || take(text, "`")) {
    turn.quarters = 4 - turn.quarters;
  }
  return turn;
}

Cube read_scramble(std::string_view text) {
  const auto words = split(text, " \t\r\n,;\"");
  Cube cube;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_number = words[i].find_first_not_of("0123456789.):") == std::string_view::npos;
    if (i == 0 && is_number && words.size() > 1) continue;
    for (std::string_view rest = words[i]; !rest.empty();) {
      const auto turn = take_turn(rest);
      if (!turn) {
        throw Error(quote(words[i]) + " is not a turn; write U, R, F, D, L or B, or x, y or z, " +
                    "each alone or followed by ' or 2");
      }
      cube = cube.then(turn->effect());
    }
  }
  return cube;
}

}  // namespace fewest::cube2
