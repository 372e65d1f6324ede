// Offers the nearest known name for one that was mistyped.
#pragma once

#include <fewest/text.hpp>

namespace fewest {

/// The fewest letters to add, drop, change or swap with a neighbour to turn `a` into `b`.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old = older;
  std::vector<std::size_t> row = older;
  for (std::size_t i = 0; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    for (std::size_t j = 0; j <= b.size(); ++j) {
      row[j] =
          i == 0 || j == 0
              ? i + j
              : std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// "; did you mean 'NAME'?" for the nearest of `names`, or nothing if none is near.
std::string did_you_mean(std::string_view typed, const auto& names) {
  const std::string wanted = lower(typed.substr(0, 100));
  std::string advice;
  std::size_t least = wanted.size() / 4 + 2;
  for (const std::string_view name : names) {
    const std::string known = lower(name.substr(0, 100));
    const bool begun = wanted.size() >= 3 && known.starts_with(wanted);
    const std::size_t distance = std::min(edit_distance(wanted, known), begun ? 1 : least);
    if (distance < least && distance < wanted.size()) {
      least = distance;
      advice = "; did you mean " + quote(name) + "?";
    }
  }
  return advice;
}

}  // namespace fewest
