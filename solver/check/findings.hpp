// Collects faults, one of each kind, with the states concerned.
#pragma once

#include <fewest/model.hpp>

#include <fmt/format.h>

#include <map>

namespace fewest {

class Findings {
 public:
  explicit Findings(const Model& model) : model_(model) {}

  /// Notes a fault of `member`, unless one is known. A key among `args` is shown as its state.
  void add(std::string_view member, std::string_view format, const auto&... args) {
    if (!faults_.contains(member)) {
      faults_[std::string(member)] = fmt::format(fmt::runtime(format), shown(args)...);
    }
  }
  void add(const PuzzleFault& thrown) {
    const std::string text = thrown.fault();
    const std::size_t colon = text.find(": ");
    add(text.substr(0, colon), "{}", text.substr(colon + 2));
  }
  bool has(std::string_view member) const { return faults_.contains(member); }

  std::vector<std::string> all() const {
    std::vector<std::string> texts;
    for (const auto& [member, text] : faults_) texts.push_back(fmt::format("{}: {}", member, text));
    return texts;
  }

 private:
  template <class T>
  auto shown(const T& value) const {
    if constexpr (std::is_convertible_v<T, const Word*>) {
      return shown(*model_.rules().position(value));
    } else if constexpr (std::is_base_of_v<Position, T>) {
      return '[' + value.name() + ']';
    } else {
      return value;
    }
  }

  const Model& model_;
  std::map<std::string, std::string, std::less<>> faults_;
};

}  // namespace fewest
