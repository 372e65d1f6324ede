// The one header that a puzzle includes.
#pragma once

#include <fewest/bits.hpp>
#include <fewest/definition.hpp>
#include <fewest/detail/puzzle_model.hpp>
#include <fewest/version.hpp>

namespace fewest {

/// The State interface: a `State` type, `start()`, `goal(state)`, `successors(state, emit)` and,
/// unless a state's bytes identify it, `encode(state)`. Where a type falls short, the compiler
/// prints what to add.
template <class P>
concept Puzzle = detail::members_fit<P>();

/// Hides a puzzle's types behind the interface that the searches take.
template <class P>
ModelPtr adapt(P puzzle) {
  if constexpr (Puzzle<P>) {
    return std::make_unique<detail::PuzzleModel<P>>(std::move(puzzle));
  } else {
    return nullptr;
  }
}

/// What a reader returns when there is just one instance.
template <class P>
Instances one_instance(P puzzle) {
  return {{"", [kept = std::move(puzzle)] { return adapt(kept); }}};
}

namespace detail {

template <class T>
Definition define(const char* name) {
  Definition definition{name, {}, {}};
  if constexpr (requires { T::about; }) definition.about = T::about();
  if constexpr (requires { T::read; }) {
    static_assert(std::is_invocable_r_v<Instances, decltype(&T::read), const Request&>,
                  "fewest: declare `static fewest::Instances read(const fewest::Request&)`");
    definition.read = T::read;
  } else {
    static_assert(std::is_default_constructible_v<T>,
                  "fewest: a puzzle without a default constructor needs a static `read`");
    definition.read = [](const Request&) { return Instances{{"", [] { return adapt(T{}); }}}; };
  }
  return definition;
}

/// The one symbol that a plug-in exports. `version` stays first in every release.
struct PlugIn {
  const char* version;
  std::size_t string_size;  ///< Tells standard libraries apart.
  Definition (*define)();
};

}  // namespace detail
}  // namespace fewest

/// Gives `Type` a place in the command line. `Type` is a puzzle, or has a static `read` that makes
/// puzzles; it may have a static `about`.
#ifdef FEWEST_BUILT_IN
#define FEWEST_PUZZLE(Type, name)                             \
  static const ::fewest::Registration fewest_registration {   \
    name, [] { return ::fewest::detail::define<Type>(name); } \
  }
#else
#define FEWEST_PUZZLE(Type, name)                                                               \
  extern "C" [[gnu::visibility("default")]] const ::fewest::detail::PlugIn fewest_plug_in {     \
    ::fewest::version, sizeof(std::string), [] { return ::fewest::detail::define<Type>(name); } \
  }
#endif
