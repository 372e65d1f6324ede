// From a puzzle to what the searches and the command line take. Include <fewest/puzzle.hpp>.
#pragma once

#include <fewest/puzzle.hpp>

#include <fewest/input/reader.hpp>
#include <fewest/version.hpp>

// Once GCC has inlined and unrolled a puzzle's loops, it warns of rounds that never happen.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif
#include <fewest/detail/puzzle_rulebook.hpp>
#pragma GCC diagnostic pop

namespace fewest {

/// Hides a puzzle's types behind the interface that the searches take. Where the puzzle falls
/// short, the compiler prints what to add.
template <class P>
ModelPtr adapt(P puzzle) {
  if constexpr (detail::members_fit<P>()) {
    return std::make_shared<detail::PuzzleRulebook<P>>(std::move(puzzle))->make_model();
  } else {
    return nullptr;
  }
}

/// A state as a position of the model that `adapt` made from a `P`, and back.
template <class P>
PositionPtr position_of(const Model& model, const typename P::State& state) {
  using Rules = detail::PuzzleRulebook<P>;
  const Rulebook& rules = model.rules();
  if (typeid(rules) != typeid(Rules))
    throw Error("this model was made from another type of puzzle");
  return static_cast<const Rules&>(rules).at(state);
}
template <class P>
const typename P::State& state_of(const Position& position) {
  return detail::PuzzleRulebook<P>::state_of(position);
}

/// What a reader returns when there is just one instance.
template <class P>
Instances one_instance(P puzzle, std::string reading = "") {
  return {{"", [kept = std::move(puzzle), said = std::move(reading)] {
             return read_as(said, adapt(kept));
           }}};
}

namespace detail {

/// Constructs a puzzle from the input, again and again until that ends.
template <class P>
[[gnu::cold]] Instances read_each(const Request& request) {
  Instances all;
  input::Reader reader(request.input());
  do {
    const std::size_t before = reader.rest().size();
    all.push_back(one_instance(P(reader))[0]);
    if (reader.rest().size() == before) reader.expect_end("what the puzzle reads");
  } while (!reader.at_end());
  return all;
}

template <class T>
[[gnu::cold]] Definition define(const char* name) {
  Definition definition{name, {}, {}};
  if constexpr (requires { T::about; }) definition.about = T::about();
  if constexpr (requires { T::read; }) {
    static_assert(std::is_invocable_r_v<Instances, decltype(&T::read), const Request&>,
                  "fewest: declare `static fewest::Instances read(const fewest::Request&)`");
    definition.read = T::read;
  } else if constexpr (std::is_constructible_v<T, input::Reader&>) {
    definition.read = read_each<T>;
  } else {
    static_assert(std::is_default_constructible_v<T>,
                  "fewest: a puzzle needs a default constructor, one from "
                  "`fewest::input::Reader&`, or a static `read`");
    definition.read = [](const Request&) { return Instances{{"", [] { return adapt(T{}); }}}; };
  }
  return definition;
}

}  // namespace detail
}  // namespace fewest

#ifndef FEWEST_ENTRY
#define FEWEST_ENTRY fewest_plug_in  // the build gives each built-in puzzle a name of its own
#endif

/// Gives `Type` a place in the command line. `Type` is a puzzle, perhaps with a constructor from an
/// `input::Reader&`, or has a static `read` that makes puzzles; it may have a static `about`.
#define FEWEST_PUZZLE(Type, name)                                                       \
  extern "C" [[gnu::visibility("default")]] const ::fewest::PuzzleEntry FEWEST_ENTRY {  \
    ::fewest::version, ::fewest::layout_signature, name, ::fewest::detail::define<Type> \
  }
