// Lists of whole numbers as people write them: with spaces, commas, semicolons, brackets or quotes,
// under a title, and with comment lines that open with `#`.
#pragma once

#include <fewest/text.hpp>

namespace fewest {

/// Takes the numbers of a file one by one, whatever its lines.
class Numbers {
 public:
  explicit Numbers(const Source& source);

  /// The next number, which `what` names in an error.
  std::int64_t take(std::int64_t low, std::int64_t high, std::string_view what);
  void expect_end(const std::string& last) const;

 private:
  void skip_to_number();

  const Source& source_;
  std::string_view rest_;
};

using Row = std::vector<std::string_view>;
using Paragraph = std::vector<Row>;

/// The words of a file, by rows and paragraphs. A row is a line or an inner list; a paragraph ends
/// at a blank line or with an outer list. None of either is empty.
std::vector<Paragraph> read_paragraphs(const Source& source);

Row flatten(const Paragraph& rows);

/// Whether the words are the numbers from `first` on, once each. `value` reads one of them.
using WordReader = std::optional<std::int64_t> (*)(std::string_view);
bool is_permutation(const Row& words, int first, WordReader value = to_integer);

/// The same numbers less `first`, or an error that calls one of them a `what`.
std::vector<int> read_permutation(const Source& source, const Row& words, int first,
                                  const std::string& what, WordReader value = to_integer);

}  // namespace fewest
