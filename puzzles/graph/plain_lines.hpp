// Nearly every line of a large file is just two or three numbers or words. These read such a line
// quickly, and leave any other to the table reader.
#pragma once

#include <fewest/bits.hpp>
#include <fewest/text.hpp>

#include <cstring>

namespace fewest::graph {

struct PlainNumbers {
  std::array<Word, 3> values{};
  std::size_t count = 0;
  std::size_t length = 0;  ///< With the line's end.
};

/// Reads up to 8 digits at once, so that the length of a number is not a branch to be guessed.
inline std::size_t read_digits(const char* text, Word& value) {
  constexpr Word ones = 0x0101010101010101;
  Word bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  bytes ^= '0' * ones;
  const Word others = (bytes | (bytes + 0x76 * ones)) & 0x80 * ones;
  const auto digits = static_cast<std::size_t>(std::countr_zero(others)) / 8;
  bytes <<= (64 - 8 * digits) % 64;
  bytes = (bytes * 10 + (bytes >> 8)) & 0x00ff00ff00ff00ff;
  bytes = (bytes * 100 + (bytes >> 16)) & 0x0000ffff0000ffff;
  value = (bytes * 10000 + (bytes >> 32)) & low_bits(32);
  return digits;
}

/// A line that holds anything else, or ends the file, gives a count of 0.
inline PlainNumbers plain_numbers(std::string_view rest, char separator) {
  constexpr std::size_t longest = 32;
  if (rest.size() < longest) return {};
  PlainNumbers line;
  for (const char* at = rest.data(); line.count < 3; ++at) {
    const std::size_t digits = read_digits(at, line.values[line.count++]);
    if (digits == 0 || (int{*at == '0'} & int{digits > 1}) != 0) return {};
    at += digits;
    if (*at == separator) continue;
    at += *at == '\r' ? 1 : 0;
    if (*at != '\n') return {};
    line.length = static_cast<std::size_t>(at + 1 - rest.data());
    return line;
  }
  return {};
}

struct PlainWords {
  std::array<std::string_view, 3> words{};
  std::size_t count = 0;
  std::size_t length = 0;  ///< With the line's end.
};

/// How many of 8 bytes, from the first on, are letters, digits, `_` or `.`.
inline std::size_t count_plain_bytes(const char* text) {
  using Bytes [[gnu::vector_size(8)]] = unsigned char;
  Bytes bytes;
  std::memcpy(&bytes, text, sizeof bytes);
  const auto is_plain =
      ((bytes | 0x20) - 'a' < 26) | (bytes - '0' < 10) | (bytes == '_') | (bytes == '.');
  return static_cast<std::size_t>(std::countr_one(std::bit_cast<Word>(is_plain))) / 8;
}

/// Each word has 8 bytes of `rest` from its start on.
inline PlainWords plain_words(std::string_view rest, char separator) {
  PlainWords line;
  for (const char *at = rest.data(), *const end = at + rest.size(); line.count < 3; ++at) {
    const char* const first = at;
    for (std::size_t plain = 8; plain == 8; at += plain) {
      if (end - at < 10) return {};
      plain = count_plain_bytes(at);
    }
    if (at == first) return {};
    line.words[line.count++] = {first, at};
    if (*at == separator) continue;
    at += *at == '\r' ? 1 : 0;
    if (*at != '\n') return {};
    line.length = static_cast<std::size_t>(at + 1 - rest.data());
    return line;
  }
  return {};
}

}  // namespace fewest::graph
