#include "solver/search/bidirectional.hpp"

namespace fewest {
namespace {

/// The smaller side grows. But a change of sides costs a pass over the frontier, so once the search
/// is past its first states, which show a side that is walled in, it needs a clear gain.
bool should_rest(const Layers& growing, const Layers& resting) {
  constexpr std::uint64_t first_states = 256;
  constexpr std::uint64_t least_gain = 16;
  if (resting.states() < first_states) return growing.states() > 2 * resting.states();
  return growing.width() > resting.width() + resting.width() / 2 + least_gain;
}

}  // namespace

Bidirectional::Bidirectional(const Problem& problem)
    : problem_(problem),
      turned_(problem.space),
      forward(problem.space, problem.starts, Keep::all, problem.context),
      backward(turned_, turned_.starts().keys(problem.starts.words), Keep::all, problem.context) {}

void Bidirectional::take_turn(Layers& growing, Layers& resting) {
  growing_ = &growing;
  resting_ = &resting;
  in_far_frontier_.reset();
  resting.collect_newest(far_frontier_);
  in_far_frontier_.emplace(far_frontier_.keys(problem_.starts.words));
}

bool Bidirectional::have_met() {
  growing_->collect(growing_->depth(), met,
                    [this](Keys batch, KeyList& out) { in_far_frontier_->pick(batch, out); });
  problem_.context.progress.complete(met.empty() ? length() : length() - 1, states());
  return !met.empty();
}

bool Bidirectional::grow() {
  if (growing_ == nullptr) {
    take_turn(forward, backward);
    if (backward.width() == 0 || have_met()) return false;
  }
  for (const std::uint64_t enough = states() + step_states; states() < enough;) {
    if (length() >= problem_.context.max_cost) throw LimitReached(Limit::depth);
    problem_.context.allow(states());
    if (!growing_->advance() || have_met()) return false;
    if (should_rest(*growing_, *resting_)) take_turn(*resting_, *growing_);
  }
  return true;
}

bool Bidirectional::step() {
  if (grow()) return true;
  if (met.empty()) return false;
  problem_.context.limits.let_finish();
  const Word* middle = problem_.space.least(met.keys(problem_.starts.words));
  const auto last = static_cast<std::size_t>(length());
  Path path(problem_.space.traits(), last + 1, length());
  forward.trace_back(middle, [&](std::size_t depth, const Word* key) { path.set(depth, key); });
  backward.trace_back(middle,
                      [&](std::size_t depth, const Word* key) { path.set(last - depth, key); });
  problem_.context.progress.best = std::move(path);
  return false;
}

}  // namespace fewest
