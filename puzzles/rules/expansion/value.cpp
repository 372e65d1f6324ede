#include "puzzles/rules/expansion/value.hpp"

#include <boost/locale/utf.hpp>

namespace fewest::rules {
namespace {

namespace utf = boost::locale::utf;

struct Step {
  std::string_view name;
  Integer rows, cols;
};
constexpr auto steps = std::to_array<Step>({{"up", -1, 0},
                                            {"down", 1, 0},
                                            {"left", 0, -1},
                                            {"right", 0, 1},
                                            {"up-left", -1, -1},
                                            {"up-right", -1, 1},
                                            {"down-left", 1, -1},
                                            {"down-right", 1, 1}});

void spell_cell(const Value& cell, std::string& out) {
  for (const Step& step : steps) {
    if (cell.spelling != as_step || step.rows != cell.number.offset || step.cols != cell.col.offset)
      continue;
    out += step.name;
    return;
  }
  out += fmt::format("({},{})", cell.number.offset, cell.col.offset);
}

}  // namespace

ListPtr List::range(Interval values, Spelling spelling) {
  const auto list = std::make_shared<List>(spelling);
  list->form_ = Form::range;
  list->first_ = values.low;
  list->weight_ = list->size_ = values.size();
  return list;
}

ListPtr List::rectangle(Integer rows, Integer cols) {
  const auto list = std::make_shared<List>(as_cell);
  if (rows <= 0 || cols <= 0) return list;
  list->form_ = Form::rectangle;
  list->first_ = cols;
  list->weight_ = list->size_ = rows * cols;
  return list;
}

ListPtr List::text(std::string_view utf8) {
  const auto list = std::make_shared<List>(as_character);
  list->plain_.reserve(utf8.size());
  for (const char* at = utf8.data(); at != utf8.end();)
    list->plain_.push_back(utf::utf_traits<char>::decode(at, utf8.end()));
  list->weight_ = list->size_ = std::ssize(list->plain_);
  return list;
}

ListPtr List::of(std::span<const Value> items) {
  const auto list = std::make_shared<List>();
  for (const Value& item : items) list->push(item);
  return list;
}

void List::push(Value item) {
  if (size_ == 0) {
    spelling_ = item.spelling;
    form_ = item.is_cell() ? Form::cells : Form::numbers;
  }
  weight_ = std::min(weight_ + 1 + (item.is_list() ? item.list->weight_ : 0), largest);
  if (form_ != Form::items && !item.list && item.is_constant() && item.spelling == spelling_) {
    plain_.push_back(item.number.offset);
    if (form_ == Form::cells) plain_.push_back(item.col.offset);
    ++size_;
    return;
  }
  for (Integer i = 0; form_ != Form::items && i < size_; ++i) items_.push_back(at(i));
  form_ = Form::items;
  is_constant_ = is_constant_ && item.is_constant();
  has_variables_ = has_variables_ || item.is_variable || item.elements().has_variables_;
  depth_ = std::max(depth_, item.depth() + 1);
  items_.push_back(std::move(item));
  ++size_;
}

bool List::is_same(const List& other) const {
  return form_ == other.form_ && spelling_ == other.spelling_ && size_ == other.size_ &&
         first_ == other.first_ && is_even == other.is_even && length == other.length &&
         plain_ == other.plain_ && is_same_value(list_value(keys), list_value(other.keys)) &&
         std::ranges::equal(items_, other.items_, is_same_value);
}

bool is_same_value(const Value& a, const Value& b) {
  return a.number == b.number && a.col == b.col && a.spelling == b.spelling &&
         a.is_variable == b.is_variable &&
         (a.list == b.list || (a.list && b.list && a.list->is_same(*b.list)));
}

Value compass_step(std::size_t which) {
  return cell_value({steps[which].rows}, {steps[which].cols}, as_step);
}

void spell(const RuleFile& file, const Value& value, std::string_view comma, std::string& out,
           std::size_t most) {
  const Integer number = value.number.offset;
  if (value.is_list()) {
    const bool is_text = value.list->is_text();
    out += is_text ? "" : "[";
    for (Integer i = 0; i < value.list->size() && out.size() < most; ++i) {
      if (i > 0 && !is_text) out += comma;
      spell(file, value.list->at(i), comma, out, most);
    }
    out += is_text ? "" : "]";
  } else if (value.is_cell()) {
    spell_cell(value, out);
  } else if (value.spelling == as_character) {
    const auto code = static_cast<utf::code_point>(number);
    const bool is_valid = code == number && utf::is_valid_codepoint(code);
    utf::utf_traits<char>::encode(is_valid ? code : '?', std::back_inserter(out));
  } else if (const auto& names = file.names[value.spelling];
             static_cast<std::size_t>(number) < names.size()) {
    out += names[static_cast<std::size_t>(number)];
  } else {
    out += std::to_string(number);
  }
}

}  // namespace fewest::rules
