#include "puzzles/graph/names.hpp"

#include <fewest/bits.hpp>
#include <fewest/cpu.hpp>

#include <fmt/format.h>

namespace fewest::graph {
namespace {

/// The number that is written exactly so, or else the largest `Word`.
Word as_number(std::string_view name) {
  constexpr Word no_number = ~Word{0};
  if (name.empty() || name.size() > 18 || (name[0] == '0' && name.size() > 1)) return no_number;
  Word number = 0;
  for (const char c : name) {
    if (!is_digit(c)) return no_number;
    number = number * 10 + static_cast<Word>(c - '0');
  }
  return number;
}

/// The bytes of a short name, after a mark, or else 0.
Word as_word(std::string_view name) {
  if (name.size() >= sizeof(Word)) return 0;
  Word word = 1;
  std::uint32_t first = 0, last = 0;
  if (name.size() < sizeof first) {
    for (const char c : name) word = word << 8 | static_cast<unsigned char>(c);
    return word;
  }
  // Its two ends overlap, which spares a loop whose length cannot be guessed.
  std::memcpy(&first, name.data(), sizeof first);
  std::memcpy(&last, name.data() + name.size() - sizeof last, sizeof last);
  return (word << 32 | last) << 8 * (name.size() - sizeof last) | first;
}

}  // namespace

InputError too_large(const Source& source) {
  return {source.name, 1,
          fmt::format("a graph has at most {} nodes and {} edges", max_nodes, max_edges)};
}

Names::Names(Source source)
    : source_(std::move(source)),
      number_limit_(std::min<Word>(2 * source_.text.size() + (1 << 16), max_nodes)) {}

void Names::add_all(std::span<const std::string_view> names, Node* nodes) {
  // Look-ups alone do not wait for each other, so their cache misses overlap.
  constexpr Node unknown = ~Node{0};
  std::ranges::transform(names, nodes, [&] [[gnu::flatten]] (std::string_view name) {
    const Node* const known = index_of(name);
    return known != nullptr ? max_nodes + *known : unknown;
  });
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (nodes[i] == unknown) nodes[i] = add(names[i]);
  }
}

Node Names::add(std::string_view name) {
  if (const Word number = as_number(name); number < number_limit_) return add_number(number);
  if (const Node* const known = index_of(name)) return max_nodes + *known;
  if (texts_.size() == max_nodes) throw too_large(source_);
  const std::less<> before;
  if (before(name.data(), source_.text.data()) ||
      !before(name.data(), source_.text.data() + source_.text.size())) {
    name = copies_.emplace_back(name);
  }
  const auto index = static_cast<Node>(texts_.size());
  const Word word = as_word(name);
  (word != 0 ? short_indices_[word] : long_indices_[name]) = index;
  texts_.push_back(name);
  return max_nodes + index;
}

const Node* Names::index_of(std::string_view name) const {
  const auto in = [](const auto& indices, auto key) {
    const auto known = indices.find(key);
    return known != indices.end() ? &known->second : nullptr;
  };
  const Word word = as_word(name);
  return word != 0 ? in(short_indices_, word) : in(long_indices_, name);
}

void Names::settle(std::vector<Edge>& edges) {
  std::vector<Node> before(named_.size());
  for (std::size_t word = 0; word < named_.size(); ++word) {
    before[word] = static_cast<Node>(numbers_.size());
    for (Word bits = named_[word]; bits != 0; bits &= bits - 1) {
      numbers_.push_back(static_cast<Node>(64 * word) + static_cast<Node>(std::countr_zero(bits)));
    }
  }
  const auto node_of = [&](Node stand_in) {
    if (stand_in >= max_nodes) return stand_in - max_nodes + static_cast<Node>(numbers_.size());
    const Word lower_ones = named_[stand_in / 64] & low_bits(stand_in % 64);
    return before[stand_in / 64] + static_cast<Node>(std::popcount(lower_ones));
  };
  with_best_cpu([&] {
    for (Edge& edge : edges) edge = {node_of(edge.first), node_of(edge.second)};
  });
}

std::size_t Names::added() const {
  std::size_t count = texts_.size();
  for (const Word bits : named_) count += static_cast<std::size_t>(std::popcount(bits));
  return count;
}

bool Names::has(std::string_view name) const {
  const Word number = as_number(name);
  return number / 64 < named_.size() ? (named_[number / 64] >> number % 64 & 1) != 0
                                     : index_of(name) != nullptr;
}

std::optional<Word> Names::largest_number() const {
  const auto last =
      std::find_if(named_.rbegin(), named_.rend(), [](Word bits) { return bits != 0; });
  if (!texts_.empty() || last == named_.rend()) return std::nullopt;
  return 64 * static_cast<Word>(named_.rend() - last) - 1 -
         static_cast<Word>(std::countl_zero(*last));
}

std::string Names::operator[](Node node) const {
  if (!labels_.empty() && !labels_[node].empty()) return labels_[node];
  return node < numbers_.size() ? std::to_string(numbers_[node])
                                : std::string(texts_[node - numbers_.size()]);
}

std::optional<Node> Names::find(std::string_view name) const {
  if (const auto label = std::ranges::find(labels_, name); label != labels_.end()) {
    return static_cast<Node>(label - labels_.begin());
  }
  if (const Node* const known = index_of(name)) return static_cast<Node>(numbers_.size()) + *known;
  const auto at = std::ranges::lower_bound(numbers_, as_number(name));
  if (at == numbers_.end() || *at != as_number(name)) return std::nullopt;
  return static_cast<Node>(at - numbers_.begin());
}

}  // namespace fewest::graph
