// A search's answer, as keys and as text.
#pragma once

#include <fewest/space.hpp>

#include <cstring>

namespace fewest {

/// The keys from a start to a goal. Each takes as few bytes as it needs, as there can be millions.
class Path {
 public:
  Path() = default;
  Path(const Traits& traits, std::size_t keys, Cost total)
      : cost(total),
        moves(traits.moves),
        size_(keys),
        stride_((traits.key_bits + 7) / 8),
        bytes_(keys * stride_ + sizeof(Word)) {}

  std::size_t size() const { return size_; }
  void set(std::size_t i, const Word* key) { std::memcpy(&bytes_[i * stride_], key, stride_); }
  /// Replaces `out` by up to `most` keys, from the one numbered `first` on.
  Keys get(std::size_t first, std::size_t most, KeyList& out) const;

  Cost cost = 0;
  Traits::Moves moves = Traits::Moves::single;

 private:
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  std::vector<std::byte> bytes_;
};

/// Moves in the puzzle's notation, in one string.
struct Transcript {
  bool letters = false;  ///< Each move is one letter. Otherwise each is followed by a zero byte.
  std::string text{};
  std::size_t length = 0;

  /// Ends the move that has just been appended to `text`.
  void end_move() {
    if (!letters) text.push_back('\0');
    ++length;
  }
  void for_each(Visitor<std::string_view> visit) const;
};

}  // namespace fewest
