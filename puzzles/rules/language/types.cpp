#include "puzzles/rules/language/types.hpp"

#include <fmt/core.h>

namespace fewest::rules {
namespace {

/// In the order of `Builtin`.
constexpr std::array<std::string_view, 10> builtins{"min",     "max", "abs", "len",   "indices",
                                                    "subsets", "all", "any", "count", "sum"};
constexpr std::size_t max_locals = 1000;

/// Marks `name` as a built-in function, if it is one.
bool resolve_builtin(Syntax& name) {
  name.meaning = Meaning::builtin;
  name.slot = static_cast<std::size_t>(std::find(builtins.begin(), builtins.end(), name.text) -
                                       builtins.begin());
  return name.slot < builtins.size();
}

std::string arguments_text(std::size_t count) {
  return fmt::format("{} argument{}", count, count == 1 ? "" : "s");
}

}  // namespace

Typer::Typer(RuleFile& file) : file_(file) {
  for (const std::string_view name : predeclared) {
    Syntax declared{Kind::name, name};
    declare_global(declared, name == "bool" ? Type{as_truth, {as_number}} : Type{as_truth});
  }
}

void Typer::refuse(const Syntax& where, const std::string& cause) const {
  throw mistake(file_.source, where.text, cause);
}

std::string Typer::describe(const Type& type) const {
  if (type.is_list()) return "a list or range";
  if (type.element == as_number || type.is_unknown()) return "a number";
  if (type.element == as_truth) return "true or false";
  if (type.element == Type::text) return "a text";
  return fmt::format("a value of {}", quote(enumerations_[type.element]));
}

void Typer::declare(Syntax& name, const Declared& declared) {
  const auto [entry, fresh] = globals_.try_emplace(name.text, declared);
  if (fresh) return;
  if (std::count(predeclared.begin(), predeclared.end(), name.text) != 0) {
    refuse(name, quote(name.text) + " is part of the language; choose another name");
  }
  const auto [first, second] = std::minmax({entry->first.data(), name.text.data()});
  refuse({Kind::name, {second, name.text.size()}},
         fmt::format("{} is already declared on line {}", quote(name.text),
                     file_.source.line_of({first, 0})));
}

void Typer::declare_global(Syntax& name, const Type& type, bool assignable) {
  declare(name, {name.text, type, assignable, Meaning::global, global_slots_++});
}

void Typer::declare_function(Syntax& name, std::size_t declaration) {
  name.slot = declaration;
  declare(name, {name.text, {}, false, Meaning::function, declaration});
}

Spelling Typer::declare_enumeration(Syntax& name) {
  enumerations_.push_back(name.text);
  declare_global(name, {enumerations_.size() - 1, {as_number}});
  return enumerations_.size() - 1;
}

void Typer::declare_local(Syntax& name, const Type& type, bool assignable) {
  if (locals_.size() == max_locals) {
    refuse(name, fmt::format("more than {} local names are in use at once", max_locals));
  }
  locals_.push_back({name.text, type, assignable, Meaning::local, locals_.size()});
}

bool Typer::is_variable(std::string_view name) const {
  const auto global = globals_.find(name);
  return global != globals_.end() && global->second.assignable;
}

std::vector<Type> Typer::bind(Syntax& bindings) {
  std::vector<Type> types;
  for (Syntax& binding : bindings.parts) {
    for (std::size_t i = 0; i < types.size(); ++i) {
      if (bindings[i][0].text == binding[0].text)
        refuse(binding[0], quote(binding[0].text) + " is used twice");
    }
    types.push_back(element_of(binding[1]));
    declare_local(binding[0], types.back());
  }
  return types;
}

const Typer::Declared& Typer::find(Syntax& name) {
  const auto local = std::find_if(locals_.rbegin(), locals_.rend(),
                                  [&](const Declared& d) { return d.name == name.text; });
  const auto global = globals_.find(name.text);
  if (local == locals_.rend() && global == globals_.end()) refuse_name(name);
  const Declared& found = local != locals_.rend() ? *local : global->second;
  name.meaning = found.meaning;
  name.slot = found.slot;
  return found;
}

void Typer::refuse_name(const Syntax& name) const {
  for (const Syntax& declaration : file_.declarations) {
    if (declaration.kind < Kind::parameter || declaration.kind > Kind::variable) continue;
    const std::size_t names = declaration.kind == Kind::enumeration ? declaration.parts.size() : 1;
    for (std::size_t i = 0; i < names; ++i) {
      if (declaration[i].text != name.text) continue;
      refuse(name, fmt::format("{} is used before its declaration on line {}", quote(name.text),
                               file_.source.line_of(declaration[i].text)));
    }
  }
  if (std::count(builtins.begin(), builtins.end(), name.text) != 0) {
    refuse(name, fmt::format("{} is a function; call it as {}(...)", quote(name.text), name.text));
  }
  if (name.text == "int") refuse(name, "there is no 'int'; a number's type is a range, as in 0..9");
  std::vector<std::string_view> known(builtins.begin(), builtins.end());
  for (const Declared& local : locals_) known.push_back(local.name);
  for (const auto& global : globals_) known.push_back(global.first);
  refuse(name, "unknown name " + quote(name.text) + did_you_mean(name.text, known));
}

Type Typer::list_of(Type element, Spelling index, const Syntax& where) const {
  if (element.indices.size() == max_dimensions) {
    refuse(where, fmt::format("lists and arrays have at most {} dimensions", max_dimensions));
  }
  element.indices.insert(element.indices.begin(), index);
  return element;
}

/// The type of two things that must be alike.
Type Typer::common(const Type& a, const Type& b, const Syntax& where) const {
  if (a.element == Type::unknown && a.indices.size() <= b.indices.size()) return b;
  if (b.element == Type::unknown && b.indices.size() <= a.indices.size()) return a;
  if (a.element == b.element && a.indices.size() == b.indices.size()) return a;
  if (a.is_list() && b.is_list())
    refuse(where, "expected a list of the same kind as the one before");
  refuse(where,
         fmt::format("expected {}, but {} is {}", describe(a), quote(where.text), describe(b)));
}

void Typer::require(Syntax& expression, const Type& wanted) {
  common(wanted, type_of(expression), expression);
}

/// A number, or a value of an enum, which counts as its position.
Type Typer::countable(Syntax& expression) {
  Type type = type_of(expression);
  if (!type.is_countable()) common({}, type, expression);
  return type;
}

Type Typer::element_of(Syntax& expression) {
  return common({Type::unknown, {as_number}}, type_of(expression), expression).inner();
}

Type Typer::type_of(Syntax& expression) {
  const Deeper deeper(depth_, file_.source, expression.text);
  if (++steps_ > max_steps / 4)
    refuse(expression, "functions are called with too many different types");
  std::vector<Syntax>& parts = expression.parts;
  switch (expression.kind) {
    case Kind::number:
      if (to_integer(expression.text).value_or(largest + 1) > largest) {
        refuse(expression, fmt::format("overflow: the largest number is {}", largest));
      }
      return {};
    case Kind::name: {
      const Declared& declared = find(expression);
      return declared.meaning == Meaning::function ? result_of(expression, {}) : declared.type;
    }
    case Kind::text:
      for (Syntax& part : parts) {
        if (part.kind != Kind::literal) type_of(part);
      }
      return {Type::text};
    case Kind::list: {
      Type element{Type::unknown};
      for (Syntax& part : parts) element = common(element, type_of(part), part);
      return list_of(element, as_number, expression);
    }
    case Kind::call:
      return call(expression);
    case Kind::quantifier:
      return quantifier(expression);
    case Kind::index:
      return indexed(expression);
    case Kind::minus:
    case Kind::arithmetic:
      for (std::size_t i = 0; i < parts.size(); i += 2) countable(parts[i]);
      return {};
    case Kind::range: {
      const Type low = countable(parts[0]);
      return {low == countable(parts[1]) ? low.element : as_number, {as_number}};
    }
    case Kind::comparison:
      return comparison(expression);
    case Kind::conditional: {
      require(parts[0], {as_truth});
      const Type first = type_of(parts[1]);
      return common(first, type_of(parts[2]), parts[2]);
    }
    default:
      for (Syntax& part : parts) require(part, {as_truth});
      return {as_truth};
  }
}

Type Typer::comparison(Syntax& chain) {
  Type type = type_of(chain[0]);
  for (std::size_t i = 1; i < chain.parts.size(); i += 2) {
    type = common(type, type_of(chain[i + 1]), chain[i + 1]);
    const bool orders = chain[i].text != "==" && chain[i].text != "!=";
    if (type.element == Type::text || (orders && !type.is_countable())) {
      refuse(chain[i], fmt::format("{} cannot compare {}", quote(chain[i].text), describe(type)));
    }
  }
  return {as_truth};
}

Type Typer::indexed(Syntax& expression) {
  Type type = type_of(expression[0]);
  for (std::size_t i = 1; i < expression.parts.size(); ++i) {
    if (!type.is_list() && !type.is_unknown()) {
      refuse(expression[i],
             i == 1 ? fmt::format("{} is {}, and takes no index", quote(expression[0].text),
                                  describe(type))
                    : fmt::format("one index too many for {}", quote(expression[0].text)));
    }
    const Spelling wanted = type.is_list() ? type.indices[0] : Type::unknown;
    if (wanted == as_number) {
      countable(expression[i]);
    } else {
      require(expression[i], {wanted});
    }
    type = type.inner();
  }
  return type;
}

Type Typer::call(Syntax& expression) {
  Syntax& name = expression[0];
  const auto global = globals_.find(name.text);
  if (global == globals_.end() || global->second.meaning != Meaning::function) {
    if (resolve_builtin(name)) return builtin(expression);
    const bool is_list = find(name).type.is_list();
    refuse(name,
           quote(name.text) + " is not a function" + (is_list ? "; an index goes in [ ]" : ""));
  }
  name.meaning = Meaning::function;
  name.slot = global->second.slot;
  std::vector<Type> arguments;
  for (std::size_t i = 1; i < expression.parts.size(); ++i)
    arguments.push_back(type_of(expression[i]));
  return result_of(name, arguments);
}

/// A function has no types of its own, so it is checked once for each set that it is given.
Type Typer::result_of(const Syntax& name, const std::vector<Type>& arguments) {
  if (const auto known = results_.find({name.slot, arguments}); known != results_.end()) {
    return known->second;
  }
  Syntax& function = file_.declarations[name.slot];
  if (const std::size_t wanted = function[1].parts.size(); wanted != arguments.size()) {
    refuse(name, fmt::format("{} takes {}, not {}", quote(name.text), arguments_text(wanted),
                             arguments.size()));
  }
  if (std::count(callers_.begin(), callers_.end(), name.slot) != 0) {
    refuse(name, quote(name.text) + " calls itself, and rule files have no recursion");
  }
  callers_.push_back(name.slot);
  std::vector<Declared> outer = std::exchange(locals_, {});
  for (std::size_t i = 0; i < arguments.size(); ++i) declare_local(function[1][i], arguments[i]);
  Type result = type_of(function[2]);
  locals_ = std::move(outer);
  callers_.pop_back();
  steps_ += 32 * (arguments.size() + 1);
  return results_[{name.slot, arguments}] = result;
}

Type Typer::builtin(Syntax& expression) {
  const auto which = static_cast<Builtin>(expression[0].slot);
  const std::size_t given = expression.parts.size() - 1;
  const bool takes_many = which == Builtin::min || which == Builtin::max;
  const std::size_t wanted = which == Builtin::subsets ? 2 : 1;
  if (which >= Builtin::all) {
    refuse(expression, fmt::format("write it as {}(i in RANGE: ...)", expression[0].text));
  }
  if (takes_many ? given == 0 : given != wanted) {
    refuse(expression[0], fmt::format("{} takes {}{}, not {}", quote(expression[0].text),
                                      arguments_text(wanted), takes_many ? " or more" : "", given));
  }
  if (which == Builtin::abs || (takes_many && given > 1)) {
    for (std::size_t i = 1; i <= given; ++i) countable(expression[i]);
    return {};
  }
  const Type list = common({Type::unknown, {as_number}}, type_of(expression[1]), expression[1]);
  if (takes_many && !list.inner().is_countable())
    refuse(expression[1], "expected a list of numbers");
  if (which == Builtin::indices) return {list.indices[0], {as_number}};
  if (which != Builtin::subsets) return {};
  countable(expression[2]);
  return list_of(list_of(list.inner(), as_number, expression), as_number, expression);
}

Type Typer::quantifier(Syntax& expression) {
  resolve_builtin(expression[0]);
  const auto which = static_cast<Builtin>(expression[0].slot);
  in_scope([&] {
    bind(expression[1]);
    if (which == Builtin::sum) {
      countable(expression[2]);
    } else {
      require(expression[2], {as_truth});
    }
  });
  return {which == Builtin::all || which == Builtin::any ? as_truth : as_number};
}

}  // namespace fewest::rules
