// Expands a file's declarations. Their expressions are left to the unroller, and their statements
// to the runner.
#include "puzzles/rules/expansion/list_tables.hpp"
#include "puzzles/rules/expansion/narrator.hpp"
#include "puzzles/rules/expansion/parameters.hpp"

#include <ranges>

namespace fewest::rules {
namespace {

void require_all_within(const Value& value, const ListPtr& allowed, std::string_view where,
                        Unroller& unroller) {
  unroller.step(where);
  if (!value.list) unroller.encode(allowed, value, where);
  for (Integer i = 0; i < value.elements().size(); ++i)
    require_all_within(value.list->at(i), allowed, where, unroller);
}

Value parameter(const Syntax& declaration, const Scope& scope, Unroller& unroller) {
  const Value bounds = declaration[1].is_there() ? unroller.value(declaration[1]) : Value{};
  if (bounds.list && !bounds.list->is_range()) {
    throw unroller.error(declaration[1].text,
                         "expected a range such as 0..3, an enum or bool, not a list");
  }
  Value fallback = unroller.value(declaration[2]);
  for (const auto& [name, text] : *scope.settings) {
    if (name != declaration[0].text) continue;
    return read_parameter(*scope.file, name, text, fallback,
                          bounds.list ? bounds.list->span() : Interval{-largest, largest});
  }
  if (bounds.list) require_all_within(fallback, bounds.list, declaration[0].text, unroller);
  return fallback;
}

/// An array has no element that an index cannot reach.
ListPtr without_repeats(const ListPtr& keys) {
  if (keys->is_range() || keys->is_rectangle()) return keys;
  const Positions& positions = Positions::of(*keys);
  const auto is_first = [&](Integer i) { return positions.of_constant(keys->at(i)) == i; };
  if (std::ranges::all_of(std::views::iota(Integer{0}, keys->size()), is_first)) return keys;
  const auto distinct = std::make_shared<List>();
  for (Integer i = 0; i < keys->size(); ++i) {
    if (is_first(i)) distinct->push(keys->at(i));
  }
  return distinct;
}

class Expander {
 public:
  Expander(Scope scope, Wanted wanted)
      : scope_(std::move(scope)), file_(*scope_.file), wanted_(wanted), system_{file_.source} {
    system_.step_limit += more_steps_per_byte * scope_.input_bytes;
  }

  Expansion run(const std::function<bool(const Globals&)>& has_rules) && {
    for (std::size_t i = 0; i < file_.declarations.size(); ++i) {
      const Syntax& declaration = file_.declarations[i];
      if (declaration.kind == Kind::variable) {
        declare_variable(declaration);
      } else if (declaration.uses.variables || (declaration.uses.input && i >= scope_.known)) {
        define(declaration, scope_, unroller_);
      }
    }
    std::vector<Values> starts = all_starts();
    graph_.allow_tables(std::size_t{1}
                        << std::clamp(system_.bits, least_table_bits, most_table_bits));
    if (!has_rules || !has_rules(scope_.globals)) {
      for (const Syntax& rule : file_.declarations) add_rule(rule);
    }
    const bool has_requirements = file_.has(Kind::requirement);
    const auto narrator = std::make_shared<FileNarrator>(std::move(scope_), std::move(origins_));
    for (const Values& start : starts) {
      if (has_requirements) narrator->require_allowed(start);
    }
    if (has_rules) narrator->forget_instance();
    return {std::move(system_), std::move(starts), narrator};
  }

 private:
  /// Tables pay in proportion to the number of states, so they get an entry for each key.
  static constexpr std::size_t least_table_bits = 17, most_table_bits = 23;

  /// Variables with several starts: `count` of them from `first` on, and their values for each.
  struct Choice {
    std::size_t first, count;
    std::vector<std::array<Number, 2>> values;
    std::string_view where;
  };

  void declare_variable(const Syntax& declaration) {
    last_types_.assign(declaration[1].parts.size() + 1, nullptr);
    is_even_ = true;
    std::vector<std::shared_ptr<List>> arrays;
    const std::size_t first = system_.variables.size();
    Value& declared = scope_.globals[declaration[0].slot] = variables(declaration, 0, arrays);
    for (const auto& array : arrays) array->is_even = is_even_;
    store_.add_variables(declared.is_list() && is_even_ && wanted_ == Wanted::quickest &&
                         last_types_.back() && !last_types_.back()->is_rectangle());
    if (declared.is_list()) note_array(*declared.list, first);
  }

  void note_array(const List& array, std::size_t first) {
    const auto has_same_keys = [&](const ListPtr& keys) {
      return keys == array.keys ||
             (keys->is_range() && array.keys->is_range() && keys->span() == array.keys->span() &&
              keys->spelling() == array.keys->spelling());
    };
    const auto family = static_cast<std::size_t>(
        std::ranges::find_if(keys_of_arrays_, has_same_keys) - keys_of_arrays_.begin());
    const auto rows = static_cast<std::size_t>(array.size());
    system_.arrays.push_back(
        {first, rows, array.is_even && rows > 0 ? (system_.variables.size() - first) / rows : 0,
         family});
    keys_of_arrays_.push_back(array.keys);
  }

  /// A type, or the keys at one depth of an array. Those that come again are kept as one.
  ListPtr list_at(const Syntax& expression, std::size_t depth) {
    ListPtr list = unroller_.value(expression).list;
    if (!list) list = std::make_shared<const List>();
    if (!list->is_constant())
      throw unroller_.error(expression.text, "expected a range or a constant list");
    if (!list->is_range() && !list->is_rectangle()) unroller_.require_light(*list, expression.text);
    ListPtr& last = last_types_[depth];
    if (last && last != list &&
        !(last->is_range() && list->is_range() && last->span() == list->span()))
      is_even_ = false;
    return last = list;
  }

  /// The variable, or the array of them, that is left once `depth` of the indices have values.
  Value variables(const Syntax& declaration, std::size_t depth,
                  std::vector<std::shared_ptr<List>>& arrays) {
    unroller_.step(declaration[0].text, Unroller::steps_to_keep);
    if (depth == declaration[1].parts.size())
      return variable(declaration, list_at(declaration[2], depth));
    const auto array = arrays.emplace_back(std::make_shared<List>());
    array->keys = without_repeats(list_at(declaration[1][depth][1], depth));
    for (Integer i = 0; i < array->keys->size(); ++i) {
      unroller_.locals.push_back(array->keys->at(i));
      array->push(variables(declaration, depth + 1, arrays));
      unroller_.locals.pop_back();
    }
    return list_value(array);
  }

  Value variable(const Syntax& declaration, const ListPtr& type) {
    const std::string_view name = declaration[0].text;
    if (type->size() == 0)
      throw unroller_.error(declaration[2].text,
                            fmt::format("this {} is empty, so {} has no value to take",
                                        type->is_range() ? "range" : "list", quote(name)));

    const std::size_t first =
        system_.add_variable(type->is_range()       ? type->span()
                             : type->is_rectangle() ? type->rows()
                                                    : Interval{0, type->size() - 1},
                             name);
    if (type->is_rectangle()) system_.add_variable(type->cols(), name);
    const std::size_t count = system_.variables.size() - first;
    const Value given = unroller_.value(declaration[4]);
    if (declaration[3].text == "=") {
      const std::array start = unroller_.encode(type, given, name);
      for (std::size_t i = 0; i < count; ++i) start_.push_back(start[i].offset);
    } else {
      Choice& choice = choices_.emplace_back(Choice{first, count, {}, declaration[4].text});
      unroller_.step(name, given.elements().size());
      for (Integer i = 0; i < given.elements().size(); ++i)
        choice.values.push_back(unroller_.encode(type, given.list->at(i), name));
      if (choice.values.empty())
        throw unroller_.error(choice.where, "this list is empty, so there is no start");
      start_.resize(start_.size() + count);
    }
    return {{static_cast<Integer>(first)}, type->spelling(), true, {}, type};
  }

  std::vector<Values> all_starts() {
    std::vector<Values> starts{start_};
    for (const Choice& choice : choices_) {
      if (starts.size() * choice.values.size() > max_starts / (1 + start_.size() / 8))
        throw unroller_.error(choice.where, "there are too many starts");
      for (Values& start : std::exchange(starts, {})) {
        for (const auto& value : choice.values) {
          for (std::size_t i = 0; i < choice.count; ++i) start[choice.first + i] = value[i].offset;
          starts.push_back(start);
        }
      }
    }
    return starts;
  }

  void add_rule(const Syntax& rule) {
    switch (rule.kind) {
      case Kind::requirement:
        system_.allowed.holds = graph_.both(
            system_.allowed.holds, test(rule[0], system_.allowed.holds, system_.allowed.faults));
        break;
      case Kind::goal:
        system_.goal.holds = graph_.either(system_.goal.holds,
                                           test(rule[0], !system_.goal.holds, system_.goal.faults));
        break;
      case Kind::bound: {
        Amount& bound = system_.bound ? *system_.bound : system_.bound.emplace();
        with_state(bound.faults,
                   [&] { bound.value = graph_.maximum(bound.value, unroller_.number(rule[0])); });
        break;
      }
      case Kind::move:
        system_.rules.push_back({std::string(rule[0].text), rule[0].text});
        unroller_.for_each(rule[1], [&](bool& /*stop*/) { add_move(rule); });
        break;
      case Kind::wording:
        (rule[0].text == "cost" ? system_.wording.cost : system_.wording.move) =
            plain_text(rule[1]);
        if (rule[0].text == "move") system_.wording.moves = plain_text(rule[2]);
        break;
      default:
        break;
    }
  }

  /// Calls `run()` as code that reads the state, and adds what may go wrong in it to `faults`.
  void with_state(Faults& faults, const auto& run) {
    unroller_.state = &store_;
    unroller_.faults = &faults;
    run();
    unroller_.state = nullptr;
    unroller_.faults = nullptr;
  }

  /// A condition that is tested only where `reached` holds.
  Truth test(const Syntax& condition, Truth reached, Faults& faults) {
    Truth result = always;
    with_state(faults,
               [&] { unroller_.under(reached, [&] { result = unroller_.truth(condition); }); });
    return result;
  }

  void add_move(const Syntax& rule) {
    Action move;
    if (rule[2].is_there()) move.guard.holds = test(rule[2], always, move.guard.faults);
    if (move.guard.holds == never && move.guard.faults.empty()) return;
    move.notation = notation(rule);
    move.rule = system_.rules.size() - 1;
    runner_.loops = &move.loops;
    runner_.guard = move.guard.holds;
    if (move.guard.holds != never)
      with_state(move.faults, [&] { move.cost = runner_.make_move(rule); });
    move.writes = store_.take_writes();
    system_.add_move(std::move(move), rule[0].text);
    origins_.push_back({&rule, unroller_.locals});
  }

  std::string notation(const Syntax& rule) {
    std::string text(rule[0].text);
    for (std::size_t i = 0; i < rule[1].parts.size(); ++i) {
      text += i == 0 ? '(' : ',';
      unroller_.say(unroller_.local(i), text, rule[1][i].text, ",");
    }
    unroller_.step(rule[0].text, std::ssize(text) / 8 + Unroller::steps_to_keep);
    return rule[1].is_there() ? text + ')' : text;
  }

  Scope scope_;
  const RuleFile& file_;
  Wanted wanted_;
  System system_;
  Graph& graph_ = system_.graph;
  Store store_{system_};
  Unroller unroller_{file_, scope_.globals, system_, scope_.origin};
  Runner runner_{unroller_, graph_};

  Values start_;
  std::vector<Choice> choices_;
  std::vector<ListPtr> keys_of_arrays_;
  std::vector<FileNarrator::Origin> origins_;
  // Of the variable that is being declared:
  std::vector<ListPtr> last_types_;
  bool is_even_ = true;
};

}  // namespace

void define(const Syntax& declaration, Scope& scope, Unroller& unroller) {
  Globals& globals = scope.globals;
  if (declaration.kind == Kind::parameter)
    globals[declaration[0].slot] = parameter(declaration, scope, unroller);
  if (declaration.kind == Kind::constant)
    globals[declaration[0].slot] = unroller.value(declaration[1]);
}

Expansion expand(Scope scope, Wanted wanted, const std::function<bool(const Globals&)>& has_rules) {
  return Expander(std::move(scope), wanted).run(has_rules);
}

}  // namespace fewest::rules
