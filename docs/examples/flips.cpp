// Sorting ten pancakes, first with the least that a puzzle needs, then with one extra after
// another.
#include <fewest/permutation.hpp>
#include <fewest/puzzle.hpp>

#include <algorithm>
#include <array>

struct Bare {
  using State = std::array<std::uint8_t, 10>;
  static constexpr State sorted{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

  State start() const { return {6, 4, 8, 5, 9, 7, 3, 1, 2, 0}; }
  bool goal(const State& s) const { return s == sorted; }

  void successors(const State& s, auto& emit) const {
    for (int count = 2; count <= 10; ++count) {
      State next = s;
      std::reverse(next.begin(), next.begin() + count);
      emit(count, next);
    }
  }

  std::uint64_t encode(const State& s) const {
    fewest::Bits bits;
    for (unsigned i = 0; i < 10; ++i) bits.set(4 * i, 4, s[i]);
    return bits.words[0];
  }
};

struct Decoded : Bare {
  State decode(std::uint64_t key) const {
    State s{};
    for (unsigned i = 0; i < 10; ++i) s[i] = key >> 4 * i & 15;
    return s;
  }
  static constexpr std::size_t key_bits = 40;
};

struct Reversible : Decoded {
  static constexpr bool reversible = true;
};

struct Dense : Reversible {
  static constexpr std::uint64_t dense_size = fewest::factorial(10);
  std::uint64_t dense_index(const State& s) const {
    return fewest::permutation_rank(encode(s), 10);
  }
  State state_at(std::uint64_t index) const { return decode(fewest::permutation_at(index, 10)); }
};

struct BothEnds : Dense {
  void goal_states(auto& emit) const { emit(sorted); }
};

struct Bounded : BothEnds {
  // A flip parts one pair of neighbours, and each pair that differs by more than 1 must be parted.
  int lower_bound(const State& s) const {
    int gaps = s[9] == 9 ? 0 : 1;
    for (unsigned i = 1; i < 10; ++i) gaps += std::abs(s[i] - s[i - 1]) > 1 ? 1 : 0;
    return gaps;
  }
};

struct Flips {
  static fewest::About about() {
    return {.summary = "Sort ten pancakes", .options = {{"extras", "N", "5", "how many to use"}}};
  }

  static fewest::Instances read(const fewest::Request& request) {
    const auto extras = request.integer("extras", 0, 5);
    if (extras == 0) return fewest::one_instance(Bare{});
    if (extras == 1) return fewest::one_instance(Decoded{});
    if (extras == 2) return fewest::one_instance(Reversible{});
    if (extras == 3) return fewest::one_instance(Dense{});
    if (extras == 4) return fewest::one_instance(BothEnds{});
    return fewest::one_instance(Bounded{});
  }
};

FEWEST_PUZZLE(Flips, "flips");
