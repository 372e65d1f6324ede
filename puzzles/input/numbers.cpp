#include "puzzles/input/numbers.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace fewest {
namespace {

constexpr std::string_view separators = " \t\r\n,;|[](){}\"";

constexpr auto separating = [] {
  std::array<bool, 256> table{};
  for (const char c : separators) table.at(static_cast<unsigned char>(c)) = true;
  return table;
}();

bool separates(char c) { return separating[static_cast<unsigned char>(c)]; }

std::string_view first_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, separates)};
}

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

bool holds_numbers(std::string_view text) {
  const auto is_number = [](std::string_view word) { return to_integer(word).has_value(); };
  return std::ranges::count_if(split(first_line(text), separators), is_number) > 1;
}

/// A spreadsheet's `#REF!` in a row of numbers is a spoilt cell, not a comment.
bool is_comment(std::string_view text) {
  return text.starts_with('#') &&
         !(text.size() > 2 && std::isupper(static_cast<unsigned char>(text[1])) != 0 &&
           std::islower(static_cast<unsigned char>(text[2])) == 0 && holds_numbers(text));
}

/// A title opens with a word. A line that goes on with numbers is more likely a mistyped row.
bool is_title(std::string_view text) {
  return first_word(text).size() > 1 && text.substr(0, 2).find_first_of("0123456789_") > 1 &&
         !holds_numbers(text);
}

/// The first word that is out of range or repeated, or else the number of words.
std::size_t first_misfit(const Row& words, int first, WordReader value) {
  std::vector<bool> seen(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::int64_t number = value(words[i]).value_or(-1);
    if (number < first || number - first >= std::ssize(words)) return i;
    if (seen[static_cast<std::size_t>(number - first)]) return i;
    seen[static_cast<std::size_t>(number - first)] = true;
  }
  return words.size();
}

}  // namespace

Numbers::Numbers(const Source& source) : source_(source), rest_(source.text) {
  for (skip_to_number(); is_title(rest_); skip_to_number())
    rest_.remove_prefix(first_line(rest_).size());
}

void Numbers::skip_to_number() {
  while (!rest_.empty() && (separates(rest_.front()) || is_comment(rest_))) {
    rest_.remove_prefix(rest_.front() == '#' ? first_line(rest_).size() : 1);
  }
}

std::int64_t Numbers::take(std::int64_t low, std::int64_t high, std::string_view what) {
  if (rest_.empty()) {
    throw source_.error(source_.text.substr(trim_end(source_.text).size()),
                        fmt::format("the input ends where {} should be", what));
  }
  const std::string_view word = first_word(rest_);
  rest_.remove_prefix(word.size());
  skip_to_number();
  return source_.integer(word, low, high, what);
}

void Numbers::expect_end(const std::string& last) const {
  if (rest_.empty()) return;
  throw source_.error(rest_, "there is more after " + last + ": " + quote(trim(first_line(rest_))));
}

std::vector<Paragraph> read_paragraphs(const Source& source) {
  std::vector<Paragraph> paragraphs(1);
  Row row;
  const auto end_row = [&] {
    if (!row.empty()) paragraphs.back().push_back(std::exchange(row, {}));
  };
  const auto end_paragraph = [&] {
    if (!paragraphs.back().empty()) paragraphs.emplace_back();
  };
  int depth = 0;
  bool nested = false;
  bool line_is_blank = true;
  for (std::string_view rest = source.text; !rest.empty();) {
    const char c = rest.front();
    std::size_t length = 1;
    if (is_comment(rest) ||
        (row.empty() && paragraphs.back().empty() && !separates(c) && is_title(rest))) {
      length = first_line(rest).size();
    } else if (!separates(c)) {
      length = row.emplace_back(first_word(rest)).size();
    } else if (c == '[' || c == '(' || c == '{') {
      nested = ++depth > 1;
    } else if (c == ']' || c == ')' || c == '}') {
      end_row();
      if (--depth == 0 && nested) end_paragraph();
    } else if (c == '\n' && depth < 2) {
      end_row();
      if (line_is_blank) end_paragraph();
    }
    line_is_blank = c == '\n' || (line_is_blank && separates(c));
    rest.remove_prefix(length);
  }
  end_row();
  if (paragraphs.back().empty()) paragraphs.pop_back();
  return paragraphs;
}

Row flatten(const Paragraph& rows) {
  Row all;
  for (const Row& row : rows) all.insert(all.end(), row.begin(), row.end());
  return all;
}

bool is_permutation(const Row& words, int first, WordReader value) {
  return first_misfit(words, first, value) == words.size();
}

std::vector<int> read_permutation(const Source& source, const Row& words, int first,
                                  const std::string& what, WordReader value) {
  if (const std::size_t misfit = first_misfit(words, first, value); misfit < words.size()) {
    const std::int64_t number = value(words[misfit]).value_or(-1);
    const std::int64_t last = first + std::ssize(words) - 1;
    throw source.error(
        words[misfit],
        number >= first && number <= last
            ? fmt::format("{} {} is there twice", what, number)
            : fmt::format("{} is not a {}: there are {} here, so they go from {} to {}",
                          quote(words[misfit]), what, words.size(), first, last));
  }
  std::vector<int> numbers;
  for (const std::string_view word : words)
    numbers.push_back(static_cast<int>(value(word).value_or(0) - first));
  return numbers;
}

}  // namespace fewest
