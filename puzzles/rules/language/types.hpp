// The types of expressions, for the checker.
#pragma once

#include "puzzles/rules/language/syntax.hpp"

#include <map>

namespace fewest::rules {

/// A range, a list and an array are alike: elements, picked by an index for each dimension.
struct Type {
  /// A `Spelling`, or one of these two.
  static constexpr Spelling text = ~Spelling{0};
  static constexpr Spelling unknown = text - 1;  ///< Fits anything: the element of `[]`, say.

  Spelling element = as_number;
  std::vector<Spelling> indices{};

  bool is_list() const { return !indices.empty(); }
  bool is_unknown() const { return element == unknown && indices.empty(); }
  bool is_countable() const { return !is_list() && element != as_truth && element != text; }
  Type inner() const {
    return is_list() ? Type{element, {indices.begin() + 1, indices.end()}} : *this;
  }
  auto operator<=>(const Type&) const = default;
};

/// Finds the types of expressions, and resolves their names on the way.
class Typer {
 public:
  struct Declared {
    std::string_view name;
    Type type{};
    bool assignable = false;
    Meaning meaning = Meaning::global;
    std::size_t slot = 0;
  };

  explicit Typer(RuleFile& file);

  Type type_of(Syntax& expression);
  void require(Syntax& expression, const Type& wanted);
  /// The type of what a range or list holds.
  Type element_of(Syntax& expression);
  /// What a function returns, given these arguments.
  Type result_of(const Syntax& name, const std::vector<Type>& arguments);

  void declare_global(Syntax& name, const Type& type, bool assignable = false);
  void declare_function(Syntax& name, std::size_t declaration);
  Spelling declare_enumeration(Syntax& name);
  void declare_local(Syntax& name, const Type& type, bool assignable = false);
  /// Declares the names of a sequence of bindings, and returns their types.
  std::vector<Type> bind(Syntax& bindings);
  bool is_variable(std::string_view name) const;
  const Declared& find(Syntax& name);
  /// Calls `check()`, and then forgets the locals that it declared.
  void in_scope(const auto& check) {
    const std::size_t count = locals_.size();
    check();
    locals_.resize(count);
  }

  Type list_of(Type element, Spelling index, const Syntax& where) const;
  std::string describe(const Type& type) const;
  [[noreturn]] void refuse(const Syntax& where, const std::string& cause) const;

 private:
  void declare(Syntax& name, const Declared& declared);
  Type common(const Type& a, const Type& b, const Syntax& where) const;
  Type countable(Syntax& expression);
  Type comparison(Syntax& chain);
  Type indexed(Syntax& expression);
  Type call(Syntax& expression);
  Type builtin(Syntax& expression);
  Type quantifier(Syntax& expression);
  [[noreturn]] void refuse_name(const Syntax& name) const;

  RuleFile& file_;
  std::map<std::string_view, Declared> globals_;
  std::size_t global_slots_ = 0;
  std::vector<Declared> locals_;
  std::vector<std::string_view> enumerations_{"", ""};  ///< By `Spelling`.
  std::map<std::pair<std::size_t, std::vector<Type>>, Type> results_;
  std::vector<std::size_t> callers_;
  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace fewest::rules
