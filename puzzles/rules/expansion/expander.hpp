// Stage three: from a checked file and one instance's values to a system.
#pragma once

#include "puzzles/rules/expansion/unroller.hpp"

namespace fewest::rules {

/// A file with its parameters set, and as many of its globals as are known so far.
struct Scope {
  std::shared_ptr<const RuleFile> file;
  std::shared_ptr<const Settings> settings;
  Globals globals{};
  std::size_t known = 0;  ///< How many declarations are past: all but those that use variables.
  std::function<std::string()> origin = [] { return std::string(); };  ///< Ends an error message.
  std::size_t input_bytes = 0;

  /// What the inputs hold, in short.
  std::string reading() const;
};

/// Gives a `param` or a `const` its value, and passes over any other declaration.
void define(const Syntax& declaration, Scope& scope, Unroller& unroller);

struct Expansion {
  System system;
  std::vector<Values> starts;
  std::shared_ptr<const Narrator> narrator;
};

enum class Wanted : std::uint8_t {
  quickest,    ///< An index that depends on the state is a shift within a span.
  by_element,  ///< The same keys and moves with no spans, as proofs need them.
};

/// A move for each combination of a rule's arguments. Once all globals have their values,
/// `has_rules(globals)` may say that the starts are enough.
Expansion expand(Scope scope, Wanted wanted,
                 const std::function<bool(const Globals&)>& has_rules = nullptr);

}  // namespace fewest::rules
