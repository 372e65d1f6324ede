// Hashing and comparing short runs of bytes, inline: the library's calls cost more than the work.
#pragma once

#include <fewest/keys.hpp>

#include <cstring>
#include <string_view>

namespace fewest::detail {

template <class T>
Word read_at(const char* bytes) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// The last eight bytes, or one word that tells apart all shorter runs of this length.
inline Word last_word(std::string_view bytes) {
  const char* const end = bytes.data() + bytes.size();
  if (bytes.size() >= 8) return read_at<Word>(end - 8);
  if (bytes.size() >= 4)
    return read_at<std::uint32_t>(bytes.data()) << 32 | read_at<std::uint32_t>(end - 4);
  Word word = 0;
  for (const char byte : bytes) word = word << 8 | static_cast<unsigned char>(byte);
  return word;
}

inline Word hash_bytes(std::string_view bytes) {
  const auto stir = [](Word word) {
    word *= 0x9e3779b97f4a7c15;
    return word ^ word >> 32;
  };
  Word hash = bytes.size();
  for (std::size_t i = 0; i + 8 < bytes.size(); i += 8)
    hash = stir(hash ^ read_at<Word>(&bytes[i]));
  return stir(stir(stir(hash ^ last_word(bytes))));
}

inline bool same_bytes(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  Word difference = last_word(a) ^ last_word(b);
  for (std::size_t i = 0; i + 8 < a.size(); i += 8)
    difference |= read_at<Word>(&a[i]) ^ read_at<Word>(&b[i]);
  return difference == 0;
}

}  // namespace fewest::detail
