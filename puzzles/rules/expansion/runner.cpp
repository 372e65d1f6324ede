#include "puzzles/rules/expansion/runner.hpp"

#include <fmt/ranges.h>

namespace fewest::rules {
namespace {

/// A `while` is unrolled for so many rounds, as long as its condition is a constant.
constexpr std::size_t unrolled_rounds = 256;

void for_each_assigned_name(const Syntax& statement, Visitor<const Syntax&> visit) {
  if (statement.kind == Kind::assignment && statement[0].kind == Kind::name) visit(statement[0]);
  if (statement.kind < Kind::block) return;
  for (const Syntax& part : statement.parts) for_each_assigned_name(part, visit);
}

}  // namespace

class Runner::Carriers {
 public:
  explicit Carriers(Unroller& unroller) : store_(*unroller.state), locals_(unroller.locals) {}

  std::size_t size() const { return of_local(locals_.size()); }
  std::size_t of_local(std::size_t local) const { return store_.slots() + 2 * local; }
  std::optional<Number> operator[](std::size_t i) const {
    return i < store_.slots() ? store_.in_slot(i) : in_local(i);
  }
  Number& open(std::size_t i) { return i < store_.slots() ? store_.open(i) : in_local(i); }
  Interval values_of(std::size_t i) const {
    if (i < store_.slots()) return store_.values_of(i);
    if (local(i).spelling == as_truth) return {0, 1};
    return local(i).is_cell() ? coordinates : Interval{-largest, largest};
  }

 private:
  Value& local(std::size_t i) const { return locals_[(i - store_.slots()) / 2]; }
  Number& in_local(std::size_t i) const {
    return (i - store_.slots()) % 2 == 0 ? local(i).number : local(i).col;
  }

  Store& store_;
  std::vector<Value>& locals_;
};

Number Runner::make_move(const Syntax& rule) {
  Number cost{1};
  if (rule[3].is_there()) {
    cost = unroller_.number(rule[3]);
    unroller_.require_within(cost, {0, max_cost}, rule[3].text,
                             [](Integer value, const std::string& range) {
                               return fmt::format("the cost is {}, outside {}", value, range);
                             });
  }
  execute(rule[4]);
  return cost;
}

void Runner::execute(const Syntax& statement) {
  unroller_.step(statement.text);
  switch (statement.kind) {
    case Kind::block: {
      const std::size_t outer = unroller_.locals.size();
      for (const Syntax& part : statement.parts) execute(part);
      unroller_.locals.resize(outer);
      break;
    }
    case Kind::assignment: {
      const Targets targets = locate(statement[0]);
      Value value = unroller_.value(statement[2]);
      if (statement[1].text != "=")
        value = unroller_.calculate(statement[1], unroller_.value(statement[0]), value);
      assign(statement[0], targets, value);
      break;
    }
    case Kind::let:
      unroller_.locals.push_back(unroller_.value(statement[1]));
      break;
    case Kind::swap: {
      const std::array targets{locate(statement[0]), locate(statement[1])};
      const std::array values{unroller_.value(statement[0]), unroller_.value(statement[1])};
      assign(statement[0], targets[0], values[1]);
      assign(statement[1], targets[1], values[0]);
      break;
    }
    case Kind::branch: {
      const Truth condition = unroller_.truth(statement[0]);
      unroller_.under(condition, [&] { execute(statement[1]); });
      unroller_.under(!condition, [&] { execute(statement[2]); });
      break;
    }
    case Kind::loop:
      unroller_.for_each_possible(statement[0],
                                  [&](bool& /*stop*/, Truth /*exists*/) { execute(statement[1]); });
      break;
    case Kind::repetition:
      repeat(statement);
      break;
    case Kind::say:
      if (words != nullptr) unroller_.say(unroller_.value(statement[0]), *words, statement.text);
      break;
    case Kind::draw:
      if (sketch != nullptr) draw(statement);
      break;
    default:
      break;
  }
}

void Runner::draw(const Syntax& statement) {
  Piece piece;
  const std::array measures{&piece.row, &piece.col, &piece.height, &piece.width};
  std::vector<std::string> texts;
  for (std::size_t i = 0; const Syntax& argument : std::span(statement.parts).subspan(1)) {
    if (i >= statement.slot) {
      unroller_.say(unroller_.value(argument), texts.emplace_back(), argument.text);
      continue;
    }
    const Number measure = unroller_.number(argument);
    unroller_.require_within(measure, {0, Sketch::max_side}, argument.text,
                             [](Integer value, const std::string& range) {
                               return fmt::format("this measure is {}, outside {}", value, range);
                             });
    *measures.at(i++) = static_cast<int>(measure.offset);
  }
  const std::size_t kind = statement[0].slot;
  if (kind >= shape_count) {
    sketch->grounds.emplace_back(static_cast<Ground>(kind - shape_count + 1), piece);
    return;
  }
  piece.shape = static_cast<Shape>(kind);
  if (piece.shape == Shape::text) texts.insert(texts.begin(), "grey");
  texts.resize(3);
  const auto* const colour = std::ranges::find(colour_names, texts[0]);
  if (colour == colour_names.end()) {
    throw unroller_.error(statement[statement.slot + 1].text,
                          fmt::format("{} is not one of the colours {}", quote(texts[0]),
                                      fmt::join(colour_names, ", ")));
  }
  piece.colour = static_cast<Colour>(colour - colour_names.begin());
  piece.label = std::move(texts[1]);
  piece.meaning = std::move(texts[2]);
  sketch->pieces.push_back(std::move(piece));
}

Runner::Targets Runner::locate(const Syntax& place) {
  Targets targets;
  if (place.kind == Kind::name && place.meaning == Meaning::local) return targets;
  unroller_.locate(place,
                   [&](const Value& element, Truth when) { targets.emplace_back(element, when); });
  return targets;
}

void Runner::assign(const Syntax& place, const Targets& targets, const Value& value) {
  if (place.kind == Kind::name && place.meaning == Meaning::local) {
    Value& local = unroller_.local(place.slot);
    local = unroller_.merge(unroller_.path(), value, local, place.text);
  }
  for (const auto& [variable, when] : targets) {
    unroller_.under(when, [&, &type = variable.list, which = variable.number] {
      const std::array kept = unroller_.encode(type, value, place.text);
      const Truth path = unroller_.path();
      unroller_.state->set(which, kept[0], path);
      if (type->is_rectangle()) unroller_.state->set({which.offset + 1}, kept[1], path);
    });
  }
}

/// A loop often opens with its move's guard, and then its first round needs no test.
bool Runner::is_in_guard(Truth truth) const {
  return std::ranges::includes(graph_.conjuncts(guard), graph_.conjuncts(truth));
}

void Runner::repeat(const Syntax& statement) {
  for (std::size_t round = 0; loops == nullptr || round < unrolled_rounds; ++round) {
    const Truth goes_on = unroller_.truth(statement[0]);
    if (goes_on == never) return;
    if (goes_on != always && !(round == 0 && is_in_guard(goes_on))) break;
    if (loops == nullptr && ++rounds_ > max_rounds) {
      throw unroller_.error(statement[0].text,
                            fmt::format("this loop has not ended after {} rounds", max_rounds));
    }
    execute(statement[1]);
  }
  add_loop(statement);
}

/// What the body changes shows only once it has been run. So it is run with a guess, and again
/// until the guess has missed nothing.
void Runner::add_loop(const Syntax& statement) {
  const Carriers carriers(unroller_);
  std::vector<std::size_t> carried;
  for_each_assigned_name(statement[1], [&](const Syntax& name) {
    if (name.meaning == Meaning::local) {
      if (name.slot >= unroller_.locals.size() || unroller_.local(name.slot).list) return;
      carried.push_back(carriers.of_local(name.slot));
      if (unroller_.local(name.slot).is_cell()) carried.push_back(carried.back() + 1);
      return;
    }
    unroller_.locate(name, [&](const Value& variable, Truth) {
      carried.push_back(static_cast<std::size_t>(variable.number.offset));
      if (variable.list->is_rectangle()) carried.push_back(carried.back() + 1);
    });
  });
  const Store store = *unroller_.state;
  const std::vector<Value> locals = unroller_.locals;
  for (std::vector<std::size_t> missed;;
       carried.insert(carried.end(), missed.begin(), missed.end())) {
    std::ranges::sort(carried, std::greater{});
    carried.erase(std::unique(carried.begin(), carried.end()), carried.end());
    Loop loop = try_loop(statement, carried, missed);
    if (missed.empty()) {
      loops->push_back(std::move(loop));
      return;
    }
    *unroller_.state = store;
    unroller_.locals = locals;
  }
}

/// `carried` has chunks before variables, which the chunks may come to stand for.
Loop Runner::try_loop(const Syntax& statement, const std::vector<std::size_t>& carried,
                      std::vector<std::size_t>& missed) {
  Carriers carriers(unroller_);
  Loop loop;
  std::vector<std::size_t> places;
  for (const std::size_t i : carried) {
    if (!carriers[i] && i < unroller_.state->variables()) continue;
    const Number value = graph_.carried(carried_++, carriers.values_of(i));
    if (value.is_constant()) continue;
    loop.carried.push_back({value,
                            std::exchange(carriers.open(i), value),
                            {},
                            i < unroller_.state->variables() ? i : absent});
    places.push_back(i);
  }
  std::vector<std::optional<Number>> before(carriers.size());
  for (std::size_t i = 0; i < before.size(); ++i) before[i] = carriers[i];
  unroller_.step(statement.text, std::ssize(before));

  Faults* const outer_faults = std::exchange(unroller_.faults, &loop.goes_on.faults);
  std::vector<Loop>* const outer_loops = std::exchange(loops, &loop.loops);
  const Truth goes_on = unroller_.truth(statement[0]);
  loop.goes_on.holds = graph_.both(unroller_.path(), goes_on);
  unroller_.faults = &loop.faults;
  unroller_.under(goes_on, [&] { execute(statement[1]); });
  unroller_.faults = outer_faults;
  loops = outer_loops;

  missed.clear();
  for (std::size_t i = 0; i < before.size(); ++i) {
    const bool is_carried = std::ranges::binary_search(carried, i, std::greater{});
    if (!is_carried && carriers[i] && carriers[i] != before[i]) missed.push_back(i);
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    loop.carried[i].next = std::exchange(carriers.open(places[i]), loop.carried[i].value);
  }
  return loop;
}

}  // namespace fewest::rules
