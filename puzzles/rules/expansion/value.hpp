// What an expression stands for while a file is expanded. The checker has settled which of a
// value's parts are in use.
#pragma once

#include "puzzles/rules/language/syntax.hpp"
#include "puzzles/rules/lazy.hpp"

namespace fewest::rules {

/// A cell's row and column lie within this.
inline constexpr Interval coordinates{-(Integer{1} << 30), Integer{1} << 30};

class List;
using ListPtr = std::shared_ptr<const List>;

struct Value {
  /// Also 0 or 1 for false or true, a position for a value of an enum, a character's code point,
  /// and a cell's row.
  Number number{};
  Spelling spelling = as_number;
  /// A `var` that has not been read yet: `number` says which variable, and `list` is its type.
  bool is_variable = false;
  Number col{};
  ListPtr list{};

  bool is_cell() const { return spelling == as_cell || spelling == as_step; }
  bool is_list() const { return list && !is_variable; }
  bool is_constant() const;
  /// How many lists lie within each other in it.
  int depth() const;
  /// Empty if this is no list.
  const List& elements() const;
};

inline Value cell_value(Number row, Number col, Spelling spelling = as_cell) {
  return {row, spelling, false, col};
}
inline Value list_value(ListPtr list) { return {.list = std::move(list)}; }

class Elements;
class Positions;

/// A list, a text, an array or a range. It is changed only while it is being made.
class List {
 public:
  explicit List(Spelling of_none = as_number) : spelling_(of_none) {}
  static ListPtr range(Interval values, Spelling spelling);
  /// The cells of a grid, in reading order.
  static ListPtr rectangle(Integer rows, Integer cols);
  static ListPtr text(std::string_view utf8);
  static ListPtr of(std::span<const Value> items);

  void push(Value item);

  Integer size() const { return size_; }
  Value at(Integer position) const {
    const auto place = static_cast<std::size_t>(position);
    switch (form_) {
      case Form::items:
        return items_[place];
      case Form::range:
        return {{first_ + position}, spelling_};
      case Form::rectangle:
        return cell_value({position / first_}, {position % first_});
      case Form::numbers:
        return {{plain_[place]}, spelling_};
      default:
        return cell_value({plain_[2 * place]}, {plain_[2 * place + 1]}, spelling_);
    }
  }
  /// An item that is a list itself, without a copy of it; otherwise null.
  const List* inner(Integer position) const {
    if (form_ != Form::items) return nullptr;
    const Value& item = items_[static_cast<std::size_t>(position)];
    return item.is_list() ? item.list.get() : nullptr;
  }

  bool is_range() const { return form_ == Form::range; }
  bool is_rectangle() const { return form_ == Form::rectangle; }
  bool is_text() const { return spelling_ == as_character && depth_ == 1; }
  bool is_constant() const { return is_constant_ && !keys && !length; }
  bool has_variables() const { return has_variables_; }
  int depth() const { return depth_; }
  /// How many items it has at all depths, up to a limit beyond every other.
  Integer weight() const { return weight_; }
  /// That of its first item.
  Spelling spelling() const { return spelling_; }

  /// Of a range.
  Interval span() const { return {first_, first_ + (size_ - 1)}; }
  /// Of a rectangle.
  Interval rows() const { return {0, size_ / first_ - 1}; }
  Interval cols() const { return {0, first_ - 1}; }

  /// What indexes an array; for any other list, null.
  ListPtr keys{};
  /// Of an array: whether the rows of each depth have the same keys, and the variables one type.
  bool is_even = false;
  /// Where that depends on the state. The items beyond it mean nothing.
  std::optional<Number> length{};
  Number count() const { return length.value_or(Number{size_}); }

  bool is_same(const List& other) const;

  // Of a constant list: see `list_tables.hpp`.
  Lazy<Elements> elements;
  Lazy<Positions> positions;
  Lazy<List> leaves;

 private:
  /// Constants are kept plain, since a map may have millions.
  enum class Form : std::uint8_t { numbers, cells, items, range, rectangle };

  Form form_ = Form::numbers;
  Spelling spelling_;
  bool is_constant_ = true, has_variables_ = false;
  int depth_ = 1;
  Integer size_ = 0, weight_ = 0;
  Integer first_ = 0;  // or a rectangle's width
  std::vector<Integer> plain_;
  std::vector<Value> items_;
};

inline bool Value::is_constant() const {
  return list ? !is_variable && list->is_constant() : number.is_constant() && col.is_constant();
}
inline int Value::depth() const { return is_list() ? list->depth() : 0; }
inline const List& Value::elements() const {
  static const List none;
  return is_list() ? *list : none;
}

/// Whether nothing tells them apart, if they are globals of one file.
bool is_same_value(const Value& a, const Value& b);

/// Up, down, left, right, and then the diagonals.
Value compass_step(std::size_t which);

/// Appends the words for a value that does not depend on the state. Stops once there are `most`
/// bytes.
void spell(const RuleFile& file, const Value& value, std::string_view comma, std::string& out,
           std::size_t most = absent);

}  // namespace fewest::rules
