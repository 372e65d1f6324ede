// What outlasts an instance: in a batch until its end, and in a server from request to request.
#pragma once

#include <fewest/definition.hpp>
#include <fewest/oracle.hpp>

#include <map>

namespace fewest::cli {

/// Oracles for the spaces that several instances share.
class Oracles {
 public:
  /// The one that knows the model, or null.
  Oracle* of(const Model& model) const {
    const auto found =
        std::ranges::find_if(all_, [&](const auto& oracle) { return oracle->knows(model); });
    return found != all_.end() ? found->get() : nullptr;
  }

  /// The same instance, as a model that an oracle knows if one does.
  ModelPtr adopt(ModelPtr model) const {
    if (of(*model) != nullptr) return model;
    for (const auto& oracle : all_) {
      if (ModelPtr known = oracle->adopt(*model)) return known;
    }
    return model;
  }

  /// Sees to it that there is one for the model. The one that has gone unused the longest may go.
  void keep(const Model& model) {
    constexpr std::size_t most = 16;
    const auto found = std::ranges::find(all_, of(model), &std::unique_ptr<Oracle>::get);
    if (found != all_.end()) return void(std::rotate(all_.begin(), found, found + 1));
    if (all_.size() == most) all_.pop_back();
    all_.insert(all_.begin(), std::make_unique<Oracle>(model));
  }

  Oracle* latest() const { return all_.empty() ? nullptr : all_.front().get(); }
  void clear() { all_.clear(); }

 private:
  std::vector<std::unique_ptr<Oracle>> all_;
};

struct Kept {
  Oracles oracles;
  std::shared_ptr<MemoryBudget> memory;
  std::shared_ptr<PatternCache> patterns;

  // A server's:
  /// The files that its command line may name, and no request can add to. Each is read once.
  std::map<std::string, std::optional<Source>, std::less<>> files;
  /// What the last request's instance was made from, and the instance.
  std::optional<Settings> made_from;
  Instances instances;
  std::size_t number = 1;
  /// The puzzle's options in the last request, and how many in a row have had them.
  Settings settings;
  std::size_t requests = 0;
};

}  // namespace fewest::cli
