#include "puzzles/input/numbers.hpp"

#include <fewest/input/reader.hpp>

#include <fmt/format.h>

#include <utility>

namespace fewest {
namespace {

/// Each word's number less `first`, up to the first that is out of range or repeated.
std::vector<int> fitting_numbers(FieldSpan words, int first, bool has_blank) {
  std::vector<int> numbers(words.size());
  std::ranges::transform(words, numbers.begin(), [&](std::string_view word) {
    const std::int64_t number =
        word.size() == 1 && is_digit(word[0]) ? word[0] - '0' : to_integer(word).value_or(-1);
    return number >= first && number - first < std::ssize(words) ? static_cast<int>(number - first)
                                                                 : -1;
  });
  if (has_blank && std::ranges::count(numbers, 0) == 0) std::ranges::replace(numbers, -1, 0);
  std::string seen(words.size(), 0);
  numbers.erase(std::ranges::find_if(numbers,
                                     [&](int number) {
                                       return number < 0 ||
                                              std::exchange(seen[static_cast<std::size_t>(number)],
                                                            1) != 0;
                                     }),
                numbers.end());
  return numbers;
}

Paragraph cells_of(const Source& source, input::Rows rows, bool has_blank) {
  const input::Grid grid(source, rows, {}, input::Spacing::words);
  // A spreadsheet may have an empty first column.
  bool has_margin = !rows.empty();
  for (std::size_t row = 0; has_margin && row < grid.height(); ++row)
    has_margin = !grid.cells(row).empty() && grid.cells(row)[0].empty();
  Paragraph paragraph;
  for (std::size_t row = 0; row < grid.height(); ++row) {
    Fields words;
    for (const std::string_view cell : std::span(grid.cells(row)).subspan(has_margin ? 1 : 0)) {
      // A line may use one separator within its rows, and another between them.
      if (std::ranges::none_of(cell, input::parts_numbers)) {
        words.push_back(cell);
      } else {
        std::ranges::copy(split(cell, input::between_numbers), std::back_inserter(words));
      }
    }
    paragraph.push_back(std::move(words));
  }
  const auto blanks_in = [](const Fields& words) { return std::ranges::count(words, ""); };
  const bool keeps_blank = has_blank && paragraph.size() > 1 && blanks_in(flatten(paragraph)) == 1;
  for (Fields& words : paragraph) {
    while (!keeps_blank && !words.empty() && words.back().empty()) words.pop_back();
  }
  std::erase_if(paragraph, [](const Fields& words) { return words.empty(); });
  return paragraph;
}

}  // namespace

std::vector<Paragraph> read_paragraphs(const Source& source, bool has_blank) {
  std::vector<Paragraph> paragraphs;
  std::vector<input::Row> rows;
  const auto end_paragraph = [&] {
    if (Paragraph found = cells_of(source, rows, has_blank); !found.empty())
      paragraphs.push_back(std::move(found));
    rows.clear();
  };
  for (const input::Row& framed : input::read_rows(source)) {
    std::optional<input::Row> row = input::without_frame(framed);
    if (!row || input::opens_comment(trim(row->text))) continue;
    const std::string_view text =
        row->text.substr(std::min(row->text.find_first_not_of(" \t\""), row->text.size()));
    if (row->is_blank() || (!row->is_list && input::opens_title(text))) {
      end_paragraph();
      continue;
    }
    // A lone # among the cells may be the blank.
    const std::size_t comment = row->text.find('#');
    if (comment != absent && !row->is_list && input::opens_comment(row->text.substr(comment)) &&
        std::ranges::any_of(row->text.substr(comment), is_letter))
      row->text = row->text.substr(0, comment);
    rows.push_back(*row);
  }
  end_paragraph();
  return paragraphs;
}

Fields flatten(const Paragraph& rows) {
  Fields all;
  for (const Fields& row : rows) all.insert(all.end(), row.begin(), row.end());
  return all;
}

bool is_permutation(FieldSpan words, int first, bool has_blank) {
  return fitting_numbers(words, first, has_blank).size() == words.size();
}

std::vector<int> read_permutation(const Source& source, FieldSpan words, int first,
                                  const std::string& what, bool has_blank,
                                  std::string_view advice) {
  std::vector<int> numbers = fitting_numbers(words, first, has_blank);
  if (numbers.size() == words.size()) return numbers;
  const std::string_view misfit = words[numbers.size()];
  const std::int64_t number = to_integer(misfit).value_or(-1);
  const std::int64_t last = first + std::ssize(words) - 1;
  throw source.error(
      misfit, number >= first && number <= last
                  ? fmt::format("{} {} is there twice", what, number)
                  : fmt::format("{} is not a {}: there are {} here, so they go from {} to {}{}",
                                quote(misfit), what, words.size(), first, last, advice));
}

std::vector<int> read_ranks(const Source& source, const Fields& words, const std::string& what) {
  std::vector<std::int64_t> sizes;
  for (const std::string_view word : words) {
    const std::int64_t size = source.integer(word, INT64_MIN, INT64_MAX, "a " + what);
    if (std::ranges::count(sizes, size) > 0)
      throw source.error(word, fmt::format("{} {} is there twice", what, size));
    sizes.push_back(size);
  }
  std::vector<int> ranks;
  for (const std::int64_t size : sizes) {
    ranks.push_back(static_cast<int>(
        std::ranges::count_if(sizes, [&](std::int64_t other) { return other < size; })));
  }
  return ranks;
}

}  // namespace fewest
