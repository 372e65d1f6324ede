// The 2x2x2 cube as eight corners, and the notation for turning it.
#pragma once

#include <fewest/text.hpp>

#include <array>

namespace fewest::cube2 {

inline constexpr std::string_view faces = "URFDLB";

/// Each corner's faces, clockwise. The last corner is the one that U, R and F leave alone.
inline constexpr std::array<std::string_view, 8> corner_names{"URF", "UFL", "ULB", "UBR",
                                                              "DFR", "DLF", "DRB", "DBL"};

/// A state of the cube, or the turns that lead to it from the solved one.
struct Cube {
  /// Which corner lies in each place, and how far it is twisted clockwise.
  std::array<std::uint8_t, 8> corner{0, 1, 2, 3, 4, 5, 6, 7};
  std::array<std::uint8_t, 8> twist{};

  Cube then(const Cube& turn) const {
    Cube result;
    for (std::size_t place = 0; place < corner.size(); ++place) {
      result.corner[place] = corner[turn.corner[place]];
      result.twist[place] = (twist[turn.corner[place]] + turn.twist[place]) % 3;
    }
    return result;
  }
  Cube inverse() const;
  /// The face whose colour shows at `place` on the side that looks to `face`.
  char sticker(std::size_t place, char face) const;
};

/// One of `faces`, or x, y or z for the whole cube, turned clockwise by 1 to 3 quarters.
struct Turn {
  char face;
  int quarters;

  bool is_whole_cube() const { return faces.find(face) == std::string_view::npos; }
  Cube effect() const;
  std::string notation() const;
};

/// The 24 ways to hold a solved cube, by `holding_of`.
const std::array<Cube, 24>& holdings();

/// Tells which solved cube has the same last corner.
inline std::uint8_t holding_of(const Cube& cube) {
  return static_cast<std::uint8_t>(3 * cube.corner.back() + cube.twist.back());
}

/// Removes a turn from the front of `text`, if one is there.
std::optional<Turn> take_turn(std::string_view& text);

/// Throws `Error` for anything but turns, separators and a leading number.
Cube read_scramble(std::string_view text);

}  // namespace fewest::cube2
