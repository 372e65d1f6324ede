// Finds out which members a puzzle has, and says in plain words which are missing or misdeclared.
#pragma once

#include <fewest/model.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <type_traits>

namespace fewest::detail {

// A member is found by name alone, as a clash with a base that has the same name. One with a
// wrong signature is then an error instead of being ignored.
#define FEWEST_MEMBER(member)                  \
  struct Owns_##member {                       \
    int member;                                \
  };                                           \
  template <class P>                           \
  struct Clash_##member : P, Owns_##member {}; \
  template <class P>                           \
  concept has_##member = !requires { &Clash_##member<P>::member; };

// A setting may be a data member or a const function without arguments.
#define FEWEST_SETTING(member, Type, fallback)                                            \
  FEWEST_MEMBER(member)                                                                   \
  template <class P>                                                                      \
  Type member##_of(const P& puzzle) {                                                     \
    if constexpr (requires { static_cast<Type>(puzzle.member()); }) {                     \
      return static_cast<Type>(puzzle.member());                                          \
    } else if constexpr (requires { static_cast<Type>(puzzle.member); }) {                \
      return static_cast<Type>(puzzle.member);                                            \
    } else {                                                                              \
      static_assert(!has_##member<P>, "fewest: declare `" #Type " " #member "() const`"); \
      return fallback;                                                                    \
    }                                                                                     \
  }

FEWEST_MEMBER(encode)
FEWEST_MEMBER(decode)
FEWEST_MEMBER(start_states)
FEWEST_MEMBER(goal_states)
FEWEST_MEMBER(all_states)
FEWEST_MEMBER(predecessors)
FEWEST_MEMBER(successor_group)
FEWEST_MEMBER(long_moves)
FEWEST_MEMBER(single_steps)
FEWEST_MEMBER(dense_index)
FEWEST_MEMBER(state_at)
FEWEST_MEMBER(lower_bound)
FEWEST_MEMBER(patterns)
FEWEST_MEMBER(canonical)
FEWEST_MEMBER(state_name)
FEWEST_MEMBER(state_text)
FEWEST_MEMBER(move_words)
FEWEST_MEMBER(read_move)
FEWEST_MEMBER(picture)
FEWEST_MEMBER(map_place)
FEWEST_MEMBER(own_space)

template <class P>
concept has_cost_type = requires { typename P::Cost; };
template <class P>
concept has_fractional_costs = std::floating_point<typename P::Cost>;

/// Fractional costs are counted in millionths.
inline constexpr Cost fraction_scale = 1'000'000;

FEWEST_SETTING(reversible, bool, false)
FEWEST_SETTING(bipartite, bool, false)
FEWEST_SETTING(thread_safe, bool, true)
FEWEST_SETTING(has_costs, bool, has_cost_type<P>)
FEWEST_SETTING(cost_scale, std::int64_t, has_fractional_costs<P> ? fraction_scale : 1)
FEWEST_SETTING(key_bits, std::size_t, 0)
FEWEST_SETTING(dense_size, std::uint64_t, 0)
FEWEST_SETTING(table_bits, std::size_t, 64)
FEWEST_SETTING(why_unsolvable, std::optional<std::string>, std::nullopt)
FEWEST_SETTING(wording, Wording, {})
FEWEST_SETTING(backdrop, Backdrop, {})

#undef FEWEST_SETTING
#undef FEWEST_MEMBER

/// No padding and no pointers: `bit_cast` is not a constant expression where there is a pointer.
template <class T>
concept PlainBytes = std::has_unique_object_representations_v<T> && requires {
  typename std::bool_constant<(std::bit_cast<T>(std::array<unsigned char, sizeof(T)>{}), true)>;
};

template <class T>
concept ByteString = requires(const T& text) {
  { text.size() } -> std::convertible_to<std::size_t>;
  requires PlainBytes<std::remove_cvref_t<decltype(*text.data())>>;
  requires !std::is_trivially_copyable_v<T>;
};

template <class P>
decltype(auto) key_of(const P& puzzle, const typename P::State& state) {
  if constexpr (has_encode<P>) {
    return puzzle.encode(state);
  } else {
    return (state);
  }
}

template <class P>
using KeyOf = std::remove_cvref_t<decltype(key_of(std::declval<const P&>(),
                                                  std::declval<const typename P::State&>()))>;

[[noreturn, gnu::cold]] inline void refuse_cost(const char* why) {
  throw Error(std::string("a move's cost ") + why);
}

/// A puzzle's cost in the solver's whole units.
template <class P>
Cost whole_cost(auto cost) {
  if constexpr (has_fractional_costs<P>) {
    using Real = typename P::Cost;
    const double units = std::round(static_cast<double>(cost) * fraction_scale);
    if (!(units < 0x1p53)) refuse_cost("is too large");
    if (units < 0) refuse_cost("is negative");
    // Sums such as 0.1 + 0.2 miss their decimal by a rounding error or two.
    const double slack = 4 * std::numeric_limits<Real>::epsilon() * units;
    if (std::abs(units - static_cast<double>(cost) * fraction_scale) > slack) {
      refuse_cost("has more than six decimals: use a whole-number Cost with cost_scale()");
    }
    // A `float` has too few digits for millionths of 100.1, so it counts as its shortest decimal.
    for (Cost step = fraction_scale; sizeof(Real) < sizeof(double) && step > 1; step /= 10) {
      const double steps = std::round(units / static_cast<double>(step));
      if (static_cast<Real>(steps * static_cast<double>(step) / fraction_scale) ==
          static_cast<Real>(cost)) {
        return static_cast<Cost>(steps) * step;
      }
    }
    return static_cast<Cost>(units);
  } else {
    static_assert(std::is_integral_v<decltype(cost)>,
                  "fewest: this cost is a fraction; declare `using Cost = double;`");
    if (static_cast<Word>(cost) >= static_cast<Word>(no_way)) {
      refuse_cost(cost > 0 ? "is too large" : "is negative");
    }
    return static_cast<Cost>(cost);
  }
}

/// What a puzzle's `successors` is given. It passes each move on to `sink(legal, move, state,
/// cost)`.
template <class P, class Sink>
struct Emit {
  using State = typename P::State;
  Sink sink;

  void operator()(const auto& move, const State& next) { when(true, move, next); }
  void operator()(const auto& move, const State& next, auto cost) { when(true, move, next, cost); }

  /// Emits the move if it is `legal`, without a branch. `next` may be encoded even if it is not.
  void when(bool legal, const auto& move, const State& next) {
    sink(legal, move, next, whole_cost<P>(1));
  }
  void when(bool legal, const auto& move, const State& next, auto cost) {
    static_assert(has_cost_type<P> || std::is_void_v<decltype(cost)>,
                  "fewest: to give moves a cost, declare `using Cost = int;` in the puzzle");
    sink(legal, move, next, whole_cost<P>(legal ? cost : decltype(cost){}));
  }
};

template <class P, class Sink>
Emit<P, Sink> emit_to(Sink sink) {
  return {sink};
}

struct Ignore {
  void operator()(const auto&... /*unused*/) const {}
};

// Each check is reported alone, and stops the rest from being compiled.
#define FEWEST_NEED(holds, advice)           \
  if constexpr (!(holds)) {                  \
    static_assert(holds, "fewest: " advice); \
    return false;                            \
  } else
#define FEWEST_VALID(...)                                                                 \
  (requires(const P& p, const typename P::State& s, Emit<P, Ignore>& emit, Ignore& any) { \
    __VA_ARGS__;                                                                          \
  })
#define FEWEST_GIVES(call, ...) FEWEST_VALID({ call } -> std::convertible_to<__VA_ARGS__>)
#define FEWEST_EXTRA(member, valid, signature) \
  FEWEST_NEED(!has_##member<P> || (valid), "declare `" signature " const`")

// clang-format off
template <class P>
constexpr bool required_members_fit() {
  FEWEST_NEED(std::is_class_v<P> && !std::is_final_v<P>, "a puzzle is a struct that is not final")
  FEWEST_NEED(requires { typename P::State; }, "add a type `State` to the puzzle")
  FEWEST_NEED(std::copyable<typename P::State>, "State must be copyable and assignable")
  FEWEST_NEED(has_start_states<P> || FEWEST_GIVES(p.start(), typename P::State),
              "add `State start() const`")
  FEWEST_NEED(FEWEST_GIVES(p.goal(s), bool), "add `bool goal(const State&) const`")
  FEWEST_NEED(FEWEST_VALID(p.successors(s, emit)),
              "add `void successors(const State&, auto& emit) const`")
  FEWEST_EXTRA(encode, FEWEST_VALID(p.encode(s)), "Key encode(const State&)")
  FEWEST_NEED(has_encode<P> || PlainBytes<KeyOf<P>> || ByteString<KeyOf<P>>,
              "State has padding, pointers or fractions, so its bytes do not identify it: add "
              "`encode(const State&) const`, returning an integer, an array of words or a string")
  FEWEST_NEED(PlainBytes<KeyOf<P>> || ByteString<KeyOf<P>>,
              "encode must return an integer, an array of words or a string")
  FEWEST_NEED(sizeof(KeyOf<P>) <= max_key_words * sizeof(Word),
              "a key has at most 512 bytes: let encode return something smaller, or a string")
  FEWEST_EXTRA(decode, FEWEST_GIVES(p.decode(key_of(p, s)), typename P::State), "State decode(Key)")
  return true;
}

template <class P>
constexpr bool optional_members_fit() {
  FEWEST_EXTRA(start_states, FEWEST_VALID(p.start_states(any)), "void start_states(auto& emit)")
  FEWEST_EXTRA(goal_states, FEWEST_VALID(p.goal_states(any)), "void goal_states(auto& emit)")
  FEWEST_EXTRA(all_states, FEWEST_VALID(p.all_states(any)), "void all_states(auto& emit)")
  FEWEST_EXTRA(predecessors, FEWEST_VALID(p.predecessors(s, emit)),
               "void predecessors(const State&, auto& emit)")
  FEWEST_EXTRA(successor_group, FEWEST_GIVES(p.successor_group(s), Word),
               "std::uint64_t successor_group(const State&)")
  FEWEST_EXTRA(long_moves, FEWEST_VALID(p.long_moves(s, s, any)),
               "void long_moves(const State&, const State& came_from, auto& emit)")
  FEWEST_EXTRA(single_steps, FEWEST_VALID(p.single_steps(s, s, any)),
               "void single_steps(const State& from, const State& to, auto& emit)")
  FEWEST_NEED(has_long_moves<P> == has_single_steps<P>, "long_moves and single_steps go together")
  FEWEST_EXTRA(dense_index, FEWEST_GIVES(p.dense_index(s), Word),
               "std::uint64_t dense_index(const State&)")
  FEWEST_EXTRA(state_at, FEWEST_GIVES(p.state_at(Word{}), typename P::State),
               "State state_at(std::uint64_t index)")
  FEWEST_NEED(has_dense_index<P> == has_state_at<P> && (!has_dense_index<P> || has_dense_size<P>),
              "dense_index, state_at and dense_size go together")
  FEWEST_EXTRA(lower_bound, FEWEST_GIVES(p.lower_bound(s), Cost), "int lower_bound(const State&)")
  FEWEST_EXTRA(patterns, FEWEST_VALID(p.patterns(Word{}, any)),
               "void patterns(std::uint64_t max_entries, auto& add)")
  FEWEST_EXTRA(canonical, FEWEST_GIVES(p.canonical(s), typename P::State),
               "State canonical(const State&)")
  FEWEST_EXTRA(state_name, FEWEST_GIVES(p.state_name(s), std::string),
               "std::string state_name(const State&)")
  FEWEST_EXTRA(state_text, FEWEST_GIVES(p.state_text(s), std::string),
               "std::string state_text(const State&)")
  FEWEST_EXTRA(read_move, FEWEST_VALID(p.read_move(s, std::string_view{}, emit)),
               "void read_move(const State&, std::string_view text, auto& emit)")
  FEWEST_EXTRA(picture, FEWEST_GIVES(p.picture(s), Picture), "fewest::Picture picture(const State&)")
  FEWEST_EXTRA(map_place, FEWEST_GIVES(p.map_place(s), Place), "fewest::Place map_place(const State&)")
  FEWEST_NEED(has_backdrop<P> || !(has_picture<P> || has_map_place<P>),
              "a picture needs `fewest::Backdrop backdrop() const`")
  FEWEST_EXTRA(own_space, FEWEST_GIVES(p.own_space(), const Space&), "const fewest::Space& own_space()")
  return true;
}
// clang-format on

#undef FEWEST_EXTRA
#undef FEWEST_GIVES
#undef FEWEST_VALID
#undef FEWEST_NEED

template <class P>
constexpr bool members_fit() {
  if constexpr (required_members_fit<P>()) {
    return optional_members_fit<P>();
  } else {
    return false;
  }
}

template <class P>
void for_each_start(const P& puzzle, const auto& visit) {
  if constexpr (has_start_states<P>) {
    const auto emit = [&](const typename P::State& state) { visit(state); };
    puzzle.start_states(emit);
  } else {
    visit(puzzle.start());
  }
}

}  // namespace fewest::detail
