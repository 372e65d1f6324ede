// Goals, dead ends and the hardest start: one sweep from the starts finds the goals, and one back
// from the goals finds how far each state is from them.
#include <fewest/insight.hpp>

#include "solver/bfs/layers.hpp"
#include "solver/insight/cheapest_ways.hpp"
#include "solver/insight/grouped_states.hpp"
#include "solver/insight/reversed_graph.hpp"
#include "solver/prepare.hpp"

namespace fewest {
namespace {

Error not_reversible() {
  return Error{"a move that is said to be reversible is not; `fewest check` shows which"};
}

/// A sweep from the goals, in a space whose moves lead backwards.
struct WayBack {
  Problem problem;
  std::size_t steps_per_move = 1;
  std::uint64_t expected = 0;  ///< How many states it will find, or 0 if that is not known.
  /// Picks the hardest of the states that are farthest, the same one on every run.
  std::function<const Word*(Keys)> pick{};
};

struct Spread {
  std::vector<std::pair<Cost, std::uint64_t>> widths;
  std::uint64_t states = 0;
  std::vector<Word> hardest;
  std::uint64_t hardest_length = 0;

  void pick_hardest(const WayBack& back, const KeyList& farthest) {
    const std::size_t words = back.problem.starts.words;
    const Word* key = back.pick(farthest.keys(words));
    hardest.assign(key, key + words);
  }
};

Spread spread_by_layers(const WayBack& back) {
  Spread spread;
  KeyList farthest;
  Layers layers(back.problem.space, back.problem.starts, Keep::newest, back.problem.context);
  do {
    if (layers.depth() % back.steps_per_move != 0) continue;
    spread.widths.emplace_back(spread.widths.size(), layers.width());
    spread.states += layers.width();
    if (spread.states < back.expected) continue;
    layers.collect(layers.depth(), farthest, [](Keys batch, KeyList& out) { out.append(batch); });
  } while (spread.states != back.expected && layers.advance());
  if (farthest.empty()) throw not_reversible();
  spread.pick_hardest(back, farthest);
  spread.hardest_length = spread.widths.size() - 1;
  return spread;
}

Spread spread_by_cost(const WayBack& back) {
  Watch& watch = back.problem.context.watch;
  Spread spread;
  KeyList farthest;
  Array<BestFirst::Tie> ties(watch);
  BestFirst search(back.problem, nullptr, &ties);
  while (search.take_batch(no_way)) {
    if (spread.widths.empty() || spread.widths.back().first != search.estimate()) {
      spread.widths.emplace_back(search.estimate(), 0);
      farthest.clear();
    }
    spread.widths.back().second += search.batch().count;
    spread.states += search.batch().count;
    farthest.append(search.batch());
    search.expand_batch();
  }
  spread.pick_hardest(back, farthest);
  Buffer<Id> hardest;
  search.states().find({spread.hardest.data(), 1, spread.hardest.size()}, hardest);
  Array<Id> way(watch);
  way.push(hardest[0]);
  spread.hardest_length = add_cheapest_ways(search, ties, watch, way);
  return spread;
}

Spread sweep_back(const WayBack& back) {
  if (back.problem.starts.count == 0) return {};
  return back.problem.space.traits().has_costs ? spread_by_cost(back) : spread_by_layers(back);
}

/// Reversible moves are their own way back, and a single start can reach all that reach it.
Spread spread_in_place(const Problem& problem, Keys goals, std::uint64_t states) {
  return sweep_back({.problem = {problem.space, goals, problem.context},
                     .expected = problem.starts.count == 1 ? states : 0,
                     .pick = [&](Keys farthest) { return least(problem.space, farthest); }});
}

std::optional<Spread> spread_by_groups(const Problem& problem, Keys states, Keys goals) {
  Spread spread;
  const bool finished = GroupedStates(problem, states).sweep_back(goals, [&](Keys layer) {
    spread.hardest_length = spread.widths.size();
    spread.widths.emplace_back(spread.widths.size(), std::size_t{layer.count});
    spread.states += layer.count;
    const Word* key = least(problem.space, layer);
    spread.hardest.assign(key, key + layer.words);
  });
  return finished ? std::optional(spread) : std::nullopt;
}

Spread spread_in_graph(const Problem& problem, const Numbering& states, Keys goals,
                       Analysis& result) {
  if (!problem.context.ranks.alone()) {
    throw Error("a cluster can analyse only a whole space whose moves are reversible");
  }
  const ReversedGraph graph(problem, states);
  const Keys keys = states.keys();
  Buffer<Id> ids;
  states.find(goals, ids);
  KeyList ends;
  for (const Id id : ids) ends.push(id);
  const auto sweep_from_ends = [&] {
    const auto pick = [&](Keys farthest) {
      // Only when it is swept from can `outside` be met, and then no state is picked.
      if (ends.size() > goals.count) return farthest.data;
      return std::min_element(farthest.data, farthest.data + farthest.count, [&](Word a, Word b) {
        return problem.space.before(keys[a], keys[b]);
      });
    };
    return sweep_back({{graph, ends.keys(1), problem.context}, graph.steps_per_move(), 0, pick});
  };

  Spread spread = sweep_from_ends();
  if (!spread.hardest.empty()) {
    const Word* key = keys[spread.hardest[0]];
    spread.hardest.assign(key, key + keys.words);
  }
  if (!result.complete && spread.states < keys.count) {
    ends.push(graph.outside());
    result.undecided = sweep_from_ends().states - 1 - spread.states;
  }
  return spread;
}

void analyse(const Problem& problem, const LayerVisitor& visit, Analysis& result) {
  Watch& watch = problem.context.watch;
  const std::size_t words = problem.starts.words;
  const Traits& traits = problem.space.traits();
  const bool keeps_keys =
      !traits.reversible || watch.options().max_depth || watch.options().max_states;
  Array<Word> keys(watch);
  KeyList goals;
  std::uint64_t states = 0;
  const auto take = [&](Keys batch, Cost distance) {
    if (visit) visit(batch, distance);
    states += batch.count;
    problem.space.find_goals(batch, goals);
    if (keeps_keys) std::copy_n(batch.data, batch.count * words, keys.extend(batch.count * words));
  };
  bool too_many_states = false;
  try {
    sweep(problem, watch.max_cost(), Disk::if_asked, take, result);
  } catch (const GaveUp& stop) {
    if (stop.limit != Limit::states || states == 0) throw;
    too_many_states = true;
  }

  Spread spread = [&] {
    const Keys ends = goals.keys(words);
    if (result.complete && ends.count == 0) return Spread{};
    if (result.complete && traits.reversible) return spread_in_place(problem, ends, states);
    if (result.complete && traits.has_groups && !traits.has_costs) {
      if (auto found = spread_by_groups(problem, {keys.data(), states, words}, ends)) return *found;
    }
    return spread_in_graph(problem, Numbering(watch, std::move(keys), words), ends, result);
  }();
  if (spread.states > states) throw not_reversible();
  result.analysed = true;
  result.goals = goals.keys(words).count;
  result.dead_ends = states - spread.states - result.undecided;
  result.to_goal = std::move(spread.widths);
  result.hardest = std::move(spread.hardest);
  result.hardest_length = spread.hardest_length;
  if (too_many_states) throw GaveUp(Limit::states);
}

}  // namespace

Analysis analyse(const Model& model, const Options& options, const LayerVisitor& visit) {
  const Traits& traits = model.space().traits();
  require_sweep(traits, options);
  Analysis result;
  Context context(options, traits);
  context.run(result, [&] {
    const KeyList starts = prepare(model, options);
    analyse({model.space(), starts.keys(traits.words()), context}, visit, result);
  });
  return result;
}

}  // namespace fewest
