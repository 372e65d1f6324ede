#include "solver/insight/reversed_graph.hpp"

#include <fewest/bits.hpp>

#include "solver/insight/edge_batches.hpp"
#include "solver/insight/grouped_states.hpp"

#include <numeric>

namespace fewest {

ReversedGraph::ReversedGraph(const Problem& problem, const Numbering& states)
    : problem_(problem),
      states_(states),
      watch_(problem.context.watch),
      in_groups_(problem.space.traits().has_groups && !problem.space.traits().has_costs) {
  traits_.has_costs = problem.space.traits().has_costs;
  traits_.key_is_index = true;
  traits_.dense_size = outside() + 1;

  std::vector<Bins> bins_by_lane(problem.context.workers.lanes());
  if (in_groups_) {
    link_groups(bins_by_lane);
  } else {
    link(states.keys(), [](std::size_t state) { return static_cast<Id>(state); }, bins_by_lane);
  }
  traits_.key_bits = bits_for(traits_.dense_size);

  for (std::size_t node = 0; node < traits_.dense_size; node += part_size) {
    parts_.push_back({Array<std::uint32_t>(watch_), Array<Id>(watch_), Array<Cost>(watch_)});
  }
  problem.context.workers.run(parts_.size(),
                              [&](std::size_t part, Lane) { sort_part(part, bins_by_lane); });
}

ReversedGraph::Bins& ReversedGraph::open(Bins& bins) const {
  while (bins.size() * part_size < traits_.dense_size) {
    bins.push_back({Array<Link>(watch_), Array<Cost>(watch_)});
  }
  return bins;
}

/// Links each state to its group, and each group to its successors.
void ReversedGraph::link_groups(std::vector<Bins>& bins_by_lane) {
  const GroupedStates grouped(problem_, states_.keys());
  const auto node_of = [&](std::size_t group) { return static_cast<Id>(outside() + 1 + group); };
  traits_.dense_size += grouped.leaders().count;
  if (traits_.dense_size >= no_id) throw GaveUp(Limit::memory);
  Bins& bins = open(bins_by_lane[0]);
  for (Id state = 0; state < outside(); ++state) {
    if (grouped.group_of(state) == no_id) continue;
    const Id node = node_of(grouped.group_of(state));
    bins[node / part_size].links.push({state, node});
  }
  link(grouped.leaders(), node_of, bins_by_lane);
}

/// Adds a link from `node_of(i)` to each successor of `states[i]`.
void ReversedGraph::link(Keys states, const auto& node_of, std::vector<Bins>& bins_by_lane) const {
  constexpr std::size_t task_size = 1 << 14;
  const std::size_t tasks = (states.count + task_size - 1) / task_size;
  problem_.context.workers.run(tasks, [&](std::size_t task, Lane lane) {
    Bin* const bins = open(bins_by_lane[lane]).data();
    EdgeBatches batches;
    const Edges& edges = batches.edges;
    Buffer<Id> ids;
    const std::size_t end = std::min((task + 1) * task_size, states.count);
    for (std::size_t first = task * task_size; first < end;) {
      const std::size_t taken = batches.take(problem_.space, states.slice(first, end - first));
      states_.find(edges.targets.keys(states.words), ids);
      for (std::size_t i = 0, move = 0; i < taken; ++i) {
        const Id from = node_of(first + i);
        for (const std::size_t last = edges.ends[i]; move < last; ++move) {
          bins[ids[move] / part_size].links.push({from, ids[move]});
        }
      }
      for (std::size_t move = 0; traits_.has_costs && move < ids.size(); ++move) {
        bins[ids[move] / part_size].costs.push(edges.cost(move));
      }
      first += taken;
      watch_.poll();
    }
  });
}

/// A counting sort, which empties the part's bins.
void ReversedGraph::sort_part(std::size_t number, std::vector<Bins>& bins_by_lane) {
  std::vector<Bin> found;
  for (Bins& bins : bins_by_lane) {
    if (number < bins.size()) found.push_back(std::move(bins[number]));
  }
  Part& part = parts_[number];
  const std::size_t nodes = std::min(part_size, traits_.dense_size - number * part_size);
  std::uint32_t* const first = part.first.extend(nodes + 1);
  std::size_t links = 0;
  for (const Bin& bin : found) {
    links += bin.links.size();
    if (links >= no_id) throw GaveUp(Limit::memory);
    for (const Link& link : bin.links) ++first[link.to % part_size];
  }
  std::partial_sum(first, first + nodes + 1, first);
  Id* const sources = part.sources.extend(first[nodes]);
  if (traits_.has_costs) part.costs.extend(first[nodes]);
  for (const Bin& bin : found) {
    for (std::size_t i = 0; i < bin.links.size(); ++i) {
      const std::size_t place = --first[bin.links[i].to % part_size];
      sources[place] = bin.links[i].from;
      if (traits_.has_costs) part.costs[place] = bin.costs[i];
    }
  }
  watch_.poll();
}

void ReversedGraph::expand(Keys from, KeyList& out) const {
  const auto place = [&](std::size_t i) {
    const Part& part = parts_[from.data[i] / part_size];
    return std::pair(part.sources.data(), &part.first[from.data[i] % part_size]);
  };
  for (std::size_t i = 0; i < from.count; ++i) __builtin_prefetch(place(i).second);
  std::size_t links = 0;
  for (std::size_t i = 0; i < from.count; ++i) {
    const auto [sources, first] = place(i);
    __builtin_prefetch(sources + first[0]);
    links += first[1] - first[0];
  }
  Word* end = out.room(links);
  for (std::size_t i = 0; i < from.count; ++i) {
    const auto [sources, first] = place(i);
    end = std::copy(sources + first[0], sources + first[1], end);
  }
  out.end_at(end);
}

void ReversedGraph::edges(Keys from, Edges& out) const {
  out.clear();
  expand(from, out.targets);
  std::size_t links = 0;
  for (const Word node : std::span(from.data, from.count)) {
    const Part& part = parts_[node / part_size];
    const std::uint32_t* first = &part.first[node % part_size];
    out.ends.push(links += first[1] - first[0]);
    if (traits_.has_costs) out.costs.append(part.costs.data() + first[0], first[1] - first[0]);
  }
}

}  // namespace fewest
