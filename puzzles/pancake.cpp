// Sorting a stack of pancakes by flipping its top.
#include <fewest/permutation.hpp>
#include <fewest/puzzle.hpp>

#include "puzzles/input/numbers.hpp"

#include <fmt/format.h>

#include <numeric>

namespace fewest {
namespace {

/// Up to 16 pancakes, four bits each, the top one lowest.
struct ShortStack {
  using State = Word;
  static constexpr unsigned capacity = 16;

  static unsigned at(State s, unsigned depth) { return s >> 4 * depth & 15; }
  static void put(State& s, unsigned depth, unsigned pancake) { s |= Word{pancake} << 4 * depth; }
  static State flipped(State s, unsigned count) {
    Word reversed = __builtin_bswap64(s);
    reversed = (reversed & 0x0f0f0f0f0f0f0f0f) << 4 | (reversed >> 4 & 0x0f0f0f0f0f0f0f0f);
    return (s & ~Word{15} << (4 * count - 4)) | reversed >> (64 - 4 * count);
  }

  std::size_t key_bits() const { return std::size_t{4} * size; }
  std::uint64_t dense_size() const { return factorial(size); }
  std::uint64_t dense_index(State s) const { return permutation_rank(s, size); }
  State state_at(std::uint64_t index) const { return permutation_at(index, size); }

  unsigned size = 0;
};

/// A byte each.
struct TallStack {
  static constexpr unsigned capacity = 128;
  using State = std::array<std::uint8_t, capacity>;

  static unsigned at(const State& s, unsigned depth) { return s[depth]; }
  static void put(State& s, unsigned depth, unsigned pancake) {
    s[depth] = static_cast<std::uint8_t>(pancake);
  }
  static State flipped(const State& s, unsigned count) {
    State next = s;
    std::reverse_copy(s.begin(), s.begin() + count, next.begin());
    return next;
  }

  std::size_t key_bits() const { return std::size_t{8} * size; }

  unsigned size = 0;
};

template <class Stack>
class Pancakes : public Stack {
  using Stack::at;
  using Stack::size;

 public:
  using State = typename Stack::State;
  static constexpr bool reversible = true;

  Pancakes(const std::vector<int>& pancakes, unsigned smallest) : smallest_(smallest) {
    size = static_cast<unsigned>(pancakes.size());
    for (unsigned depth = 0; depth < size; ++depth) {
      Stack::put(start_, depth, static_cast<unsigned>(pancakes[depth]));
      Stack::put(sorted_, depth, depth);
    }
  }

  State start() const { return start_; }
  bool goal(const State& s) const { return s == sorted_; }
  void goal_states(auto& emit) const { emit(sorted_); }

  void successors(const State& s, auto& emit) const {
    for (unsigned count = 2, most = size; count <= most; ++count)
      emit(count, Stack::flipped(s, count));
  }

  /// Neighbours whose sizes are not neighbours must be parted, and a flip parts only one pair.
  /// The plate counts as the largest pancake.
  int lower_bound(const State& s) const {
    int gaps = at(s, size - 1) + 1 != size ? 1 : 0;
    for (unsigned depth = 1; depth < size; ++depth)
      gaps += at(s, depth) - at(s, depth - 1) + 1 > 2 ? 1 : 0;
    return gaps;
  }

  Wording wording() const { return {.move = "flip", .moves = "flips"}; }
  std::string move_words(const State& s, unsigned count) const {
    return fmt::format("flip the top {}, giving {}", count, state_name(Stack::flipped(s, count)));
  }
  std::string state_name(const State& s) const {
    std::string text;
    for (unsigned depth = 0; depth < size; ++depth) {
      text += fmt::format("{}{}", depth > 0 ? " " : "", at(s, depth) + smallest_);
    }
    return text;
  }

  Backdrop backdrop() const {
    return {static_cast<int>(size), 2 * static_cast<int>(size) - 1, Ground::nothing};
  }
  Picture picture(const State& s) const {
    Picture pancakes(size);
    for (unsigned depth = 0; depth < size; ++depth) {
      const auto radius = static_cast<int>(at(s, depth));
      pancakes[at(s, depth)] = {static_cast<int>(depth),
                                static_cast<int>(size) - 1 - radius,
                                1,
                                2 * radius + 1,
                                Shape::block,
                                static_cast<Colour>(radius % 6),
                                std::to_string(at(s, depth) + smallest_)};
    }
    return pancakes;
  }

 private:
  State start_{}, sorted_{};
  unsigned smallest_;
};

struct AnyPancakes {
  static About about() {
    return {
        .summary = "Sort a stack of pancakes by flipping its top",
        .details =
            "The input is the pancakes' sizes, top first, counted from 0 or from 1; a file may\n"
            "hold a stack on each line. A move is how many pancakes are flipped.",
        .options = {{"size", "N", "", "start from a sorted stack of N, with no input"}},
        .example = "4 2 6 1 5 3\n"};
  }

  static Instances read(const Request& request) {
    const auto size = request.given("size") ? request.integer("size", 1, TallStack::capacity) : 0;
    if (size > 0 && !request.has_input) {
      std::vector<int> sorted(static_cast<std::size_t>(size));
      std::iota(sorted.begin(), sorted.end(), 0);
      return {{"", [sorted] { return make(sorted, 1); }}};
    }
    const Source source = request.input();
    Instances stacks;
    for (Row& row : stacks_in(source)) {
      stacks.push_back(
          {"", [source, size, words = std::move(row)] { return parse(source, words, size); }});
    }
    return stacks;
  }

  static int smallest_of(const Row& words) { return std::ranges::count(words, "0") > 0 ? 0 : 1; }

  /// A stack is a line, unless the whole file is one.
  static Paragraph stacks_in(const Source& source) {
    Paragraph rows;
    for (const Paragraph& more : read_paragraphs(source))
      rows.insert(rows.end(), more.begin(), more.end());
    // Judges open with the number of pancakes.
    if (rows.size() == 2 && rows[0].size() == 1 && rows[1].size() > 1 &&
        to_integer(rows[0][0]) == std::ssize(rows[1]) && !is_permutation(flatten(rows), 0)) {
      return {rows[1]};
    }
    const Row all = flatten(rows);
    const bool one_column = all.size() == rows.size();
    return !all.empty() && (one_column || is_permutation(all, smallest_of(all))) ? Paragraph{all}
                                                                                 : rows;
  }

  static ModelPtr parse(const Source& source, const Row& words, std::int64_t size) {
    if (words.size() > TallStack::capacity || (size > 0 && std::ssize(words) != size)) {
      throw source.error(words[0],
                         fmt::format("this stack has {} pancakes, but {} {}", words.size(),
                                     size > 0 ? "--size is" : "the limit is",
                                     size > 0 ? size : TallStack::capacity));
    }
    const int smallest = smallest_of(words);
    return make(read_permutation(source, words, smallest, "pancake"),
                static_cast<unsigned>(smallest));
  }

  static ModelPtr make(const std::vector<int>& pancakes, unsigned smallest) {
    return pancakes.size() <= ShortStack::capacity ? adapt(Pancakes<ShortStack>(pancakes, smallest))
                                                   : adapt(Pancakes<TallStack>(pancakes, smallest));
  }
};

FEWEST_PUZZLE(AnyPancakes, "pancake");

}  // namespace
}  // namespace fewest
