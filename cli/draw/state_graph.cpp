#include "cli/draw/state_graph.hpp"

#include "cli/report.hpp"

#include <fmt/format.h>

#include <map>
#include <span>

namespace fewest::cli {
namespace {

constexpr std::size_t not_taken = ~std::size_t{0};

std::vector<Word> key_of(const Position& position) {
  KeyList key;
  position.key(key);
  return {key.begin(), key.end()};
}

struct Entry {
  Cost depth;
  bool queued = false;
  std::size_t id = not_taken;
};

class Entries {
 public:
  void add(Keys keys, Cost depth) {
    for (std::size_t i = 0; i < keys.count; ++i) {
      entries_.emplace(std::vector(keys[i], keys[i] + keys.words), Entry{depth});
    }
  }

  /// Null beyond the depth limit.
  Entry* find(const Position& position) {
    const auto found = entries_.find(key_of(position));
    return found == entries_.end() ? nullptr : &found->second;
  }

 private:
  std::map<std::vector<Word>, Entry> entries_;
};

/// Plays the real moves from the real starts, so that pieces keep their names. Stops after the
/// state that takes the moves past `most_moves`.
void play_out(const Model& model, Entries& entries, std::size_t most_moves, StateGraph& graph) {
  std::multimap<Cost, std::pair<Entry*, PositionPtr>> queue;
  const auto enqueue = [&](Entry& entry, const PositionPtr& position) {
    if (!std::exchange(entry.queued, true)) queue.emplace(entry.depth, std::pair(&entry, position));
  };
  for (const PositionPtr& start : model.starts()) enqueue(*entries.find(*start), start);
  const std::size_t starts = queue.size();
  std::vector<const Entry*> targets;
  while (!queue.empty() && graph.moves <= most_moves) {
    const auto [entry, position] = std::move(queue.extract(queue.begin()).mapped());
    entry->id = graph.states.size();
    StateGraph::State state{position, entry->depth, entry->id < starts, position->goal()};
    for (Choice& choice : position->choices()) {
      Entry* target = entries.find(*choice.next);
      state.at_cut |= target == nullptr;
      if (target == nullptr) continue;
      if (target->depth == entry->depth + choice.cost) enqueue(*target, choice.next);
      state.moves.push_back({not_taken, std::move(choice.notation), choice.cost});
      targets.push_back(target);
    }
    graph.moves += state.moves.size();
    graph.states.push_back(std::move(state));
  }
  auto target = targets.begin();
  for (StateGraph::State& state : graph.states) {
    for (StateGraph::Move& move : state.moves) move.to = (*target++)->id;
  }
}

/// What lies beyond the cut is unknown, so a state that can reach it is no dead end.
void mark_dead_ends(std::vector<StateGraph::State>& states) {
  std::vector<std::vector<std::size_t>> sources(states.size());
  std::vector<std::size_t> alive;
  for (std::size_t id = 0; id < states.size(); ++id) {
    for (const StateGraph::Move& move : states[id].moves) sources.at(move.to).push_back(id);
    if (states[id].goal || states[id].at_cut) alive.push_back(id);
  }
  while (!alive.empty()) {
    const std::size_t id = alive.back();
    alive.pop_back();
    if (!std::exchange(states[id].dead_end, false)) continue;
    alive.insert(alive.end(), sources[id].begin(), sources[id].end());
  }
}

}  // namespace

StateGraph trace_graph(const Model& model, const Options& options, GraphSize most) {
  StateGraph graph;
  Entries entries;
  std::optional<Cost> fits;  // the greatest depth that is known to be small enough
  std::uint64_t states = 0;
  Cost depth = 0;
  graph.outcome = enumerate(model, options, [&](Keys keys, Cost distance) {
    if (distance > depth && states <= most.states) fits = depth;
    depth = distance;
    states += keys.count;
    if (states <= most.states) entries.add(keys, distance);
  });
  const auto refuse = [&](std::size_t limit, const char* what) {
    graph.states.clear();
    graph.outcome.status = Status::explored;
    graph.refusal = fmt::format("it has more than {} {}", with_commas(limit), what);
    if (fits) {
      graph.refusal += "; cut it down with --max-depth " + cost_text(*fits, model.space().traits());
    }
    return std::move(graph);
  };
  if (states > most.states) return refuse(most.states, "states");
  if (graph.outcome.status == Status::limit) return graph;

  play_out(model, entries, most.moves, graph);
  if (graph.moves > most.moves) {
    fits.reset();
    for (const StateGraph::State& state : graph.states) {
      if (state.depth < graph.states.back().depth) fits = state.depth;
    }
    return refuse(most.moves, "moves");
  }
  mark_dead_ends(graph.states);
  return graph;
}

void mark_solution(const std::vector<Choice>& steps, StateGraph& graph) {
  if (!steps.back().next->goal()) return;
  const auto is_at = [](const StateGraph::State& state, const Choice& step) {
    return key_of(*state.position) == key_of(*step.next);
  };
  auto* state = &*std::ranges::find_if(graph.states,
                                       [&](const auto& start) { return is_at(start, steps[0]); });
  state->on_solution = true;
  for (const Choice& step : std::span(steps).subspan(1)) {
    // Alike pieces may have swapped names on the way here, and the move then reads differently.
    const auto move = std::ranges::min_element(state->moves, {}, [&](const StateGraph::Move& one) {
      return std::tuple(!is_at(graph.states[one.to], step), one.cost,
                        one.notation != step.notation);
    });
    const bool is_cut_off = move == state->moves.end() || !is_at(graph.states[move->to], step);
    if (is_cut_off) return;
    state = &graph.states[move->to];
    move->on_solution = state->on_solution = true;
  }
}

}  // namespace fewest::cli
