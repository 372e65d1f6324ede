#include "solver/insight/grouped_states.hpp"

#include "solver/tables/sieve.hpp"

namespace fewest {
namespace {

/// Storing the moves costs about as much as this many passes over them.
constexpr std::size_t max_passes = 12;

bool leads_into(const Space& space, Keys state, const Sieve& layer) {
  constexpr std::size_t stretch = 256;
  thread_local KeyList successors;
  thread_local KeyList hits;
  successors.clear();
  hits.clear();
  space.expand(state, successors);
  const Keys all = successors.keys(state.words);
  for (std::size_t first = 0; first < all.count && hits.empty(); first += stretch) {
    layer.pick(all.slice(first, stretch), hits);
  }
  return !hits.empty();
}

}  // namespace

GroupedStates::GroupedStates(const Problem& problem, Keys states)
    : problem_(problem),
      states_(states),
      group_of_(problem.context.watch, states.count),
      leaders_(problem.context.watch) {
  constexpr std::size_t stretch = 1024;
  KeyIndex groups(problem.context.watch, 1);
  Array<Id> number_plus_one(problem.context.watch);
  Id numbered = 0;
  KeyList names;
  KeyList goals;
  Buffer<Id> ids;
  for (std::size_t first = 0; first < states.count; first += stretch) {
    const Keys batch = states.slice(first, stretch);
    problem.space.groups(batch, names.resize(batch.count));
    groups.insert(names.keys(1), ids);
    number_plus_one.extend(groups.size() - number_plus_one.size());
    goals.clear();
    problem.space.find_goals(batch, goals);
    const Word* goal = goals.begin();
    for (std::size_t i = 0; i < batch.count; ++i) {
      if (goal != goals.end() && same_key(goal, batch[i], batch.words)) {
        goal += batch.words;
        group_of_[first + i] = no_id;
        continue;
      }
      Id& number = number_plus_one[ids[i]];
      if (number == 0) {
        number = ++numbered;
        std::copy_n(batch[i], batch.words, leaders_.extend(batch.words));
      }
      group_of_[first + i] = number - 1;
    }
    problem.context.watch.pace(stretch);
  }
}

bool GroupedStates::sweep_back(Keys goals, Visitor<Keys> visit) const {
  Watch& watch = problem_.context.watch;
  const Keys groups = leaders();
  const std::size_t words = groups.words;
  const std::size_t per_task = groups.count / 1024 + 1;
  Array<std::uint8_t> distance(watch, groups.count);  // 0 until it is known
  Array<Word> found(watch, states_.count * words);
  Word* end = found.data();
  std::size_t left = states_.count;
  Keys layer = goals;
  for (std::uint8_t pass = 1; layer.count > 0; ++pass) {
    visit(layer);
    left -= layer.count;
    if (left == 0) break;
    if (pass > max_passes) return false;
    const Sieve sieve(watch, layer);
    problem_.context.workers.run(
        (groups.count + per_task - 1) / per_task, [&](std::size_t task, Lane) {
          for (std::size_t group = task * per_task;
               group < std::min((task + 1) * per_task, groups.count); ++group) {
            if (distance[group] == 0 && leads_into(problem_.space, groups.slice(group, 1), sieve))
              distance[group] = pass;
          }
          watch.poll();
        });
    layer = {end, 0, words};
    with_width(words, [&](auto width) {
      for (std::size_t state = 0; state < states_.count; ++state) {
        // There is room past the end, since the goals are never copied.
        width.copy(states_.data + state * width.words(), end);
        const bool joins = group_of_[state] != no_id && distance[group_of_[state]] == pass;
        end += joins ? width.words() : 0;
      }
    });
    layer.count = static_cast<std::size_t>(end - layer.data) / words;
  }
  return true;
}

}  // namespace fewest
