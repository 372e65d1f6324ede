// Load a puzzle once, then ask about many of its positions.
#pragma once

#include <fewest/moves.hpp>
#include <fewest/search.hpp>

namespace fewest {

/// A solution, and if its status is `solved`, every move that begins an optimal one.
struct Advice : Solution {
  std::vector<Choice> best_moves{};

  /// What is left to pay; at a limit, only a lower bound.
  Cost distance() const { return lower_bound; }
  bool is_lost() const { return status == Status::unsolvable; }
};

/// Someone's moves beside the best ones. All but the `verdict` means nothing at a limit.
struct Score : Outcome {
  Verdict verdict{};
  /// From the start, and from where the legal moves end; `no_way` at a dead end.
  Cost optimum = no_way, remaining = no_way;
  /// The first move, from 1, that is illegal or not optimal.
  std::optional<std::size_t> first_mistake{};
};

/// It searches, and keeps the pattern tables. Once the questions have cost as much as a table of
/// every state's distance would, it fills that. Any thread may ask.
/// Each question is about the starts of a model that it `knows`.
class Oracle {
 public:
  explicit Oracle(const Model& model);
  Oracle(Oracle&& other) noexcept;
  Oracle& operator=(Oracle&& other) noexcept;
  ~Oracle();

  const Model& model() const { return model_; }
  /// Whether it has the same rulebook, as what comes from `starting_at` has.
  bool knows(const Model& model) const { return &model.rules() == &model_.rules(); }
  /// Another instance as one that it knows; null unless they have one `space_name`.
  ModelPtr adopt(const Model& other) const;

  Solution solve(const Model& from, const Options& options = {}) const;
  Advice ask(const Model& from, const Options& options = {}) const;
  Advice ask(PositionPtr position, const Options& options = {}) const {
    return ask(*model_.starting_at(std::move(position)), options);
  }
  Score score(const Model& from, std::string_view moves, const Options& options = {}) const;
  /// The distance or `no_way`, if a table has it.
  std::optional<Cost> look_up(const Model& from) const;
  /// A hint that these come next. Their look-ups then wait for memory once, not each in turn.
  void expect(std::span<const ModelPtr> questions) const;

  /// Fills a table now if so many more questions would pay for it, and never later. Which optimum
  /// a question gets then no longer depends on those before it.
  void settle(std::uint64_t questions_to_come, const Options& options = {});

 private:
  class Knowledge;
  Model model_;
  std::unique_ptr<Knowledge> knowledge_;
};

}  // namespace fewest
