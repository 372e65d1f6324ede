#include "puzzles/rules/machine/rule_space.hpp"

#include <fewest/bits.hpp>
#include <fewest/cpu.hpp>

#include "puzzles/rules/machine/row_sorter.hpp"

#include <numeric>

namespace fewest::rules {
namespace {

/// Beyond this, no machine holds a bit for each key.
constexpr std::size_t max_dense_bits = 40;

/// A move's effect is run on the keys of so many states together, since few pass each guard.
constexpr std::size_t max_batch = 16 * max_lanes;
/// A search is asked for batches that give each effect about so many keys, within the cache.
constexpr std::size_t keys_per_effect = 192, max_batch_words = 1 << 15;

constexpr auto lane_numbers = [] {
  std::array<Word, max_lanes + slack_words> numbers{};
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}();

}  // namespace

struct RuleSpace::Scratch {
  Registers registers;
  Buffer<Word> batch;
  Buffer<Answer> by_move;
  Buffer<std::size_t> places;
  KeyList successors;
  // For each successor, when they are traced:
  Buffer<Word> origins;  ///< Its move times `max_batch`, plus its parent's place in the batch.
  Buffer<Word> costs;

  /// The answers of several runs, with those to one question together.
  std::span<const Answer> sorted_answers(std::size_t questions) {
    const Buffer<Answer>& answers = registers.answers;
    std::fill_n(places.resize(questions), questions, 0);
    for (const Answer& answer : answers) ++places[answer.question];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    by_move.resize(answers.size());
    for (const Answer& answer : answers) by_move[places[answer.question]++] = answer;
    return {by_move.data(), by_move.size()};
  }

  /// A copy of `keys` with the slack that the evaluator needs.
  Word* hold(Keys keys) {
    const std::size_t size = keys.count * keys.words;
    return std::copy_n(keys.data, size, batch.resize(size + slack_words)) - size;
  }
};

RuleSpace::RuleSpace(System system, std::shared_ptr<const Narrator> narrator, const Facts& facts,
                     Evaluator evaluator)
    : system_(std::move(system)),
      narrator_(std::move(narrator)),
      program_(compile(system_)),
      evaluator_(evaluator) {
  lanes_ = program_.lanes();
  traits_.key_bits = std::max<std::size_t>(system_.bits, 1);
  traits_.key_is_state = true;
  const auto routines = static_cast<std::size_t>(std::ranges::count_if(
      program_.effects, [](const Effect& effect) { return !effect.routine.empty(); }));
  traits_.batch_words = std::clamp(routines * keys_per_effect * traits_.words(),
                                   traits_.batch_words, max_batch_words);
  batch_ = routines > 0 ? max_batch / max_lanes * lanes_ : lanes_;
  if (traits_.key_bits <= max_dense_bits) traits_.dense_size = Word{1} << traits_.key_bits;
  traits_.has_costs = std::any_of(system_.moves.begin(), system_.moves.end(),
                                  [](const Action& move) { return move.cost != Number{1}; });
  traits_.reversible = facts.is_reversible;
  bounds.own_name = "bound";
  if (system_.bound) bounds.own = [this](Keys batch, Cost* out) { find_bounds(batch, out); };
  if (!facts.alike.empty()) {
    std::vector<RowSorter> sorters;
    for (const Alike& rows : facts.alike) sorters.emplace_back(rows, program_.fields);
    std::vector<std::size_t> sizes;
    for (const Alike& rows : facts.alike) sizes.push_back(rows.size());
    shortcuts.found_symmetry = fmt::format("{} interchangeable parts", fmt::join(sizes, " and "));
    shortcuts.make_canonical = [all = std::move(sorters), words = traits_.words()](
                                   Word* keys, std::size_t count) {
      for (const RowSorter& sorter : all)
        with_widest_vectors([&] { sorter.sort(keys, count, words); });
    };
  }
  if (const auto& goals = facts.goals) {
    way_back.goal_states = [this](KeyList& out) { out.append(goals_.keys(traits_.words())); };
    Word* keys = goals_.resize(goals->size() * traits_.words());
    for (std::size_t i = 0; i < goals->size(); ++i) pack((*goals)[i], keys + i * traits_.words());
  }
  if (system_.spans.empty() || facts.without_spans) offer_factored(facts);
}

void RuleSpace::offer_factored(const Facts& facts) {
  std::vector<Factored::Field> fields;
  for (const Field& field : program_.fields) fields.push_back({field.offset, field.width});
  factoring_.emplace(
      facts.without_spans ? facts.without_spans : [this] { return system_; }, !facts.without_spans,
      std::move(fields));
  factored = [this](Keys starts, std::uint64_t most_work) {
    std::vector<Values> all;
    for (std::size_t i = 0; i < starts.count; ++i) all.push_back(unpack(starts[i]));
    // A state with many moves or a wide key has taken longer, and so pays for more.
    const std::size_t weight = system_.moves.size() / 32 + traits_.words();
    return factoring_->factored(all, most_work * std::min<std::size_t>(weight, 16));
  };
  labelled_edges = [this](Keys from, Edges& out, Buffer<std::size_t>& labels) {
    trace(from, out, &labels);
  };
}

void RuleSpace::pack(const Values& values, Word* key) const {
  Bits<max_key_words> bits;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Field& field = program_.fields[i];
    bits.flip(field.offset, static_cast<Word>(values[i] - field.low));
  }
  std::copy_n(bits.words.begin(), traits_.words(), key);
}

Values RuleSpace::unpack(const Word* key) const {
  Bits<max_key_words> bits;
  std::copy_n(key, traits_.words(), bits.words.begin());
  Values values;
  values.reserve(system_.variables.size());
  for (const Field& field : std::span(program_.fields).first(system_.variables.size())) {
    values.push_back(field.low + static_cast<Integer>(bits.get(field.offset, field.width)));
  }
  return values;
}

RuleSpace::Scratch& RuleSpace::scratch() const {
  thread_local Scratch mine;
  mine.registers.fit(program_);
  return mine;
}

bool RuleSpace::run(Routine routine, Word* keys, std::size_t count, Scratch& scratch) const {
  scratch.registers.answers.clear();
  return evaluator_.run(program_, routine, keys, count, scratch.registers);
}

/// Appends the keys that passed the move's guard, and makes the move on them.
bool RuleSpace::make_move(std::span<const Answer> passed, Keys batch, KeyList& out, bool traced,
                          Scratch& scratch) const {
  const std::size_t move = passed[0].question;
  const auto& [edit, routine] = program_.effects[move];
  Word* const next = out.room(batch.count * batch.words + slack_words);
  Word* const origins = traced ? scratch.origins.room(batch.count + slack_words) : nullptr;
  std::size_t count = 0;
  for (const Answer& answer : passed) {
    const Keys some = batch.slice(answer.first, lanes_);
    if (traced) {
      const Word first = origins[count] = move * max_batch + answer.first;
      const Keys parents{lane_numbers.data(), some.count, 1};
      if (some.count > 1)
        evaluator_.select(answer.lanes, parents, {.added = first}, origins + count);
    }
    count += evaluator_.select(answer.lanes, some, edit, next + count * batch.words);
  }
  out.end_at(next + count * batch.words);
  if (traced) scratch.origins.end_at(origins + count);

  const Number cost = system_.moves[move].cost;
  Word* const costs =
      traced && traits_.has_costs ? scratch.costs.room(count + slack_words) : nullptr;
  if (costs != nullptr) scratch.costs.end_at(costs + count);
  if (costs != nullptr && cost.is_constant()) std::fill_n(costs, count, cost.offset);
  for (std::size_t first = 0; first < count && !routine.empty(); first += lanes_) {
    const std::size_t some = std::min(lanes_, count - first);
    if (!evaluator_.run(program_, routine, next + first * batch.words, some, scratch.registers))
      return false;
    if (costs != nullptr && !cost.is_constant())
      std::copy_n(scratch.registers.costs.begin(), some, costs + first);
  }
  return true;
}

/// Returns false if something went wrong in one of the states.
bool RuleSpace::add_successors(Keys batch, KeyList& out, bool traced, Scratch& scratch) const {
  const std::size_t first = out.size();
  Word* const keys = scratch.hold(batch);
  Buffer<Answer>& answers = scratch.registers.answers;
  answers.clear();
  for (std::size_t lane = 0; lane < batch.count; lane += lanes_) {
    Answer* const fresh = answers.room(program_.effects.size() + 1);
    if (!evaluator_.run(program_, program_.guards, keys + lane * batch.words,
                        std::min(lanes_, batch.count - lane), scratch.registers))
      return false;
    for (Answer& answer : std::span(fresh, answers.end()))
      answer.first = static_cast<std::uint32_t>(lane);
  }
  const std::span<const Answer> passed = batch.count > lanes_
                                             ? scratch.sorted_answers(program_.effects.size())
                                             : std::span(answers.data(), answers.size());
  for (std::size_t begin = 0, end = 0; begin < passed.size(); begin = end) {
    while (end < passed.size() && passed[end].question == passed[begin].question) ++end;
    if (!make_move(passed.subspan(begin, end - begin), {keys, batch.count, batch.words}, out,
                   traced, scratch))
      return false;
  }
  const bool is_unrestricted = system_.allowed.holds == always && system_.allowed.faults.empty();
  return is_unrestricted || drop_forbidden(out, first, traced, scratch);
}

bool RuleSpace::drop_forbidden(KeyList& out, std::size_t first, bool traced,
                               Scratch& scratch) const {
  const std::size_t words = program_.words;
  Word* const keys = out.data() + first;
  const std::size_t all = words == 1 ? out.size() - first : (out.size() - first) / words;
  const std::size_t skipped = traced ? scratch.origins.size() - all : 0;
  std::size_t kept = 0;
  for (std::size_t at = 0; at < all; at += lanes_) {
    const std::size_t count = std::min(lanes_, all - at);
    if (!run(program_.allowed, keys + at * words, count, scratch)) return false;
    if (scratch.registers.answers.empty()) continue;
    const auto keep = [&](Word* list, std::size_t width) {
      return evaluator_.select(scratch.registers.answers[0].lanes,
                               {list + at * width, count, width}, {}, list + kept * width);
    };
    if (traced) keep(scratch.origins.data() + skipped, 1);
    if (traced && traits_.has_costs) keep(scratch.costs.data() + skipped, 1);
    kept += keep(keys, words);
  }
  out.end_at(keys + kept * words);
  if (traced) scratch.origins.end_at(scratch.origins.data() + skipped + kept);
  if (traced && traits_.has_costs) scratch.costs.end_at(scratch.costs.data() + skipped + kept);
  return true;
}

void RuleSpace::explain_failure(Keys batch, Visitor<const Values&> try_state) const {
  for (std::size_t i = 0; i < batch.count; ++i) try_state(unpack(batch[i]));
  throw Error(system_.source.name + ": the rules fail in the state " +
              narrator_->name(unpack(batch[0])));
}

/// A batch that fails is taken again state by state. Its loops may only have gone round too often
/// between them.
void RuleSpace::add_all_successors(Keys batch, KeyList& out, bool traced, Scratch& scratch) const {
  const std::size_t first = out.size();
  if (add_successors(batch, out, traced, scratch)) return;
  out.end_at(out.data() + first);
  scratch.origins.clear();
  scratch.costs.clear();
  for (std::size_t lane = 0; lane < batch.count; ++lane) {
    const std::size_t before = scratch.origins.size();
    if (!add_successors(batch.slice(lane, 1), out, traced, scratch)) {
      explain_failure(batch.slice(lane, 1), [&](const Values& state) {
        for (const Action& move : system_.moves) narrator_->try_move(move, state);
      });
    }
    for (std::size_t i = before; i < scratch.origins.size(); ++i) scratch.origins[i] += lane;
  }
}

void RuleSpace::expand(Keys from, KeyList& out) const {
  Scratch& mine = scratch();
  for (std::size_t first = 0; first < from.count; first += batch_) {
    const Keys batch = from.slice(first, batch_);
    add_all_successors(batch, out, false, mine);
  }
}

void RuleSpace::trace(Keys from, Edges& out, Buffer<std::size_t>* moves) const {
  Scratch& mine = scratch();
  const std::size_t words = from.words;
  out.clear();
  std::size_t* const ends = out.ends.resize(from.count);
  std::size_t total = 0;
  for (std::size_t first = 0; first < from.count; first += batch_) {
    const Keys batch = from.slice(first, batch_);
    mine.successors.clear();
    mine.origins.clear();
    mine.costs.clear();
    add_all_successors(batch, mine.successors, true, mine);

    // They come move by move, and are wanted state by state: a counting sort.
    const Keys found = mine.successors.keys(words);
    std::size_t* const next = ends + first;
    std::fill_n(next, batch.count, 0);
    for (std::size_t i = 0; i < found.count; ++i) ++next[mine.origins[i] % max_batch];
    for (std::size_t lane = 0; lane < batch.count; ++lane)
      total += std::exchange(next[lane], total);
    Word* const targets = out.targets.resize(total * words);
    Cost* const costs = traits_.has_costs ? out.costs.resize(total) : nullptr;
    std::size_t* const which = moves != nullptr ? moves->resize(total) : nullptr;
    for (std::size_t i = 0; i < found.count; ++i) {
      const std::size_t place = next[mine.origins[i] % max_batch]++;
      targets[place * words] = *found[i];
      if (words > 1) std::copy_n(found[i], words, targets + place * words);
      if (costs != nullptr) costs[place] = static_cast<Cost>(mine.costs[i]);
      if (which != nullptr) which[place] = mine.origins[i] / max_batch;
    }
  }
}

void RuleSpace::loose_edges(Keys from, LooseEdges& out) const {
  if (from.count > batch_ || !traits_.has_costs) return Space::loose_edges(from, out);
  Scratch& mine = scratch();
  out.targets.clear();
  mine.origins.clear();
  mine.costs.clear();
  add_all_successors(from, out.targets, true, mine);
  const std::size_t count = mine.origins.size();
  with_widest_vectors([count, origins = mine.origins.data(), costs = mine.costs.data(),
                       parents = out.parents.resize(count), prices = out.costs.resize(count)] {
    std::transform(origins, origins + count, parents,
                   [](Word origin) { return origin % max_batch; });
    std::copy_n(costs, count, prices);
  });
}

void RuleSpace::find_goals(Keys batch, KeyList& out) const {
  Scratch& mine = scratch();
  for (std::size_t first = 0; first < batch.count; first += lanes_) {
    const Keys part = batch.slice(first, lanes_);
    Word* const keys = mine.hold(part);
    if (!run(program_.goal, keys, part.count, mine)) {
      explain_failure(part, [&](const Values& state) { narrator_->try_goal(state); });
    }
    for (const Answer& answer : mine.registers.answers) {
      const std::size_t count =
          evaluator_.select(answer.lanes, {keys, part.count, part.words}, {}, keys);
      out.append(Keys{keys, count, part.words});
    }
  }
}

void RuleSpace::find_bounds(Keys batch, Cost* out) const {
  Scratch& mine = scratch();
  for (std::size_t first = 0; first < batch.count; first += lanes_) {
    const Keys part = batch.slice(first, lanes_);
    if (!run(program_.bound, mine.hold(part), part.count, mine)) {
      explain_failure(part, [&](const Values& state) { narrator_->try_bound(state); });
    }
    std::copy_n(mine.registers.costs.begin(), part.count, out + first);
  }
}

}  // namespace fewest::rules
