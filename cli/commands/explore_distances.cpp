#include "cli/commands/explore.hpp"

namespace fewest::cli {

void Distances::add(Keys batch, Cost distance) {
  keys_.append(batch);
  if (layer_ends_.empty() || layer_ends_.back().first != distance)
    layer_ends_.emplace_back(distance, 0);
  layer_ends_.back().second = keys_.size() / words_;
}

void Distances::for_each(bool complete,
                         Visitor<const std::string&, std::optional<Cost>> visit) const {
  const auto before = [&space = model_.space()](const Word* a, const Word* b) {
    checkpoint();
    return space.before(a, b);
  };
  const Keys keys = keys_.keys(words_);
  std::vector<const Word*> sorted(keys.count);
  for (std::size_t i = 0; i < keys.count; ++i) sorted[i] = keys[i];
  auto next = sorted.begin();
  for (const auto& [distance, count] : layer_ends_) {
    // Threads deliver a layer in any order.
    const auto end = sorted.begin() + static_cast<std::ptrdiff_t>(count);
    std::sort(next, end, before);
    for (; next != end; ++next) visit(model_.rules().position(*next)->name(), distance);
  }
  KeyList listed;
  if (complete) model_.rules().all_states(listed);
  const Keys all = listed.keys(words_);
  if (all.count <= keys.count) return;
  std::ranges::sort(sorted, before);
  for (std::size_t i = 0; i < all.count; ++i) {
    if (!std::ranges::binary_search(sorted, all[i], before))
      visit(model_.rules().position(all[i])->name(), {});
  }
}

void Distances::print(Task& task, Json* json, Exploration& found) const {
  const auto print_one = [&](const std::string& name, std::optional<Cost> distance) {
    const std::string cost = distance ? cost_text(*distance, model_.space().traits()) : "";
    json != nullptr
        ? void(json->member(name, distance ? cost : "null"))
        : task.out.print("  {:>11}  {}\n", distance ? cost : "unreachable", printable(name));
    checkpoint();
  };
  json != nullptr ? void(json->key("distances").open('{'))
                  : task.out.print("\n  {:>11}  state\n", "distance");
  if (const auto cut = within_limits(task.options, [&] { for_each(found.complete, print_one); })) {
    if (found.status != Status::limit)
      static_cast<Outcome&>(found) = {cut->status, cut->limit, cut->reason, found.stats};
    found.reason += "; the list of distances is cut short";
  }
  if (json != nullptr) json->close();
}

}  // namespace fewest::cli
