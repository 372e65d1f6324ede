#include "cli/output/report.hpp"

#include <cmath>
#include <numeric>

namespace fewest::cli {

void print_chart(Output& out, std::string_view label, std::span<const std::uint64_t> counts,
                 std::span<const Cost> distances, const Traits& traits) {
  constexpr std::size_t max_rows = 100;
  const std::size_t joined = (counts.size() + max_rows - 1) / max_rows;
  const auto distance = [&](std::size_t i) {
    return distances.empty() ? std::to_string(i) : cost_text(distances[i], traits);
  };
  std::vector<std::pair<std::string, std::uint64_t>> rows;
  std::size_t label_width = label.size();
  std::uint64_t most = 1;
  for (std::size_t first = 0; first < counts.size(); first += joined) {
    const auto part = counts.subspan(first, std::min(joined, counts.size() - first));
    rows.emplace_back(
        distance(first) + (part.size() > 1 ? '-' + distance(first + part.size() - 1) : ""),
        std::reduce(part.begin(), part.end()));
    label_width = std::max(label_width, rows.back().first.size());
    most = std::max(most, rows.back().second);
  }
  const std::size_t count_width = std::max<std::size_t>(with_commas(most).size(), 6);
  const double room =
      std::clamp(terminal_size().cols - static_cast<int>(label_width + count_width) - 7, 1, 50);
  out.print("  {:>{}}  {:>{}}\n", label, label_width, "states", count_width);
  for (const auto& [name, count] : rows) {
    const double length = std::ceil(static_cast<double>(count) / static_cast<double>(most) * room);
    out.print("  {:>{}}  {:>{}}  {}\n", name, label_width, with_commas(count), count_width,
              styled(Style::cyan, fmt::format("{:█<{}}", "", static_cast<int>(length))));
  }
}

}  // namespace fewest::cli
