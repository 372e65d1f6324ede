// What an expression stands for while a file is expanded. The checker has settled which of a
// value's parts is the one in use.
#pragma once

#include "puzzles/rules/system.hpp"

namespace fewest::rules {

struct List;

struct Value {
  Number number{};  ///< Also 0 or 1 for false or true, and a position for a value of an enum.
  Spelling spelling = as_number;
  std::shared_ptr<const List> list{};
  std::shared_ptr<const Phrase> text{};
  std::optional<std::size_t> variable{};  ///< In a `var` that has not been read yet.

  /// Empty if this is no list.
  const List& elements() const;
};

/// A list, an array or a range.
struct List {
  /// Constants, copied row by row to a table of the graph.
  struct Table {
    std::vector<Interval> shape;
    Spelling spelling = as_number;
    std::size_t table = 0;
  };

  Interval indices{0, -1};
  Spelling index_spelling = as_number;
  std::vector<Value> items{};
  std::optional<Value> first{};  ///< A range counts up from this, and has no items.
  bool has_variables = false;
  mutable std::optional<Table> grid{};  ///< Made when it is first needed.

  Integer size() const { return indices.size(); }
  Value at(Integer position) const {
    return first ? Value{{first->number.offset + position}, first->spelling}
                 : items[static_cast<std::size_t>(position)];
  }
  /// The values of a range.
  Interval span() const {
    const Integer low = first.value_or(Value{}).number.offset;
    return {low, low + (size() - 1)};
  }
};

inline const List& Value::elements() const {
  static const List none;
  return list ? *list : none;
}

inline Value list_value(List list) {
  return {.list = std::make_shared<const List>(std::move(list))};
}

inline Value list_value(std::vector<Value> items) {
  const Interval indices{0, std::ssize(items) - 1};
  return list_value(List{indices, as_number, std::move(items)});
}

inline Value range_value(Interval values, Spelling spelling) {
  return list_value(
      List{.indices = {0, values.size() - 1}, .first = Value{{values.low}, spelling}});
}

/// What the text of an option gives a parameter: a value of the same shape as its default, within
/// `allowed`.
Value read_parameter(const System& system, std::string_view name, std::string_view text,
                     const Value& fallback, Interval allowed);

}  // namespace fewest::rules
