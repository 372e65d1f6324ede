// From a rule file and its input to instances.
#include "puzzles/rules/rules.hpp"

#include "puzzles/rules/expansion/instances.hpp"
#include "puzzles/rules/shelf.hpp"

namespace fewest::rules {
namespace {

/// A file with input may have thousands of small instances, whose proofs must cost less than the
/// searches that they speed up.
std::size_t work_for_proofs(const RuleFile& file, const System& system) {
  constexpr std::size_t least = 1000, per_move = 100, keys_per_unit = 16;
  if (!file.has(Kind::input) || system.bits > 40) return absent;
  return least + per_move * system.moves.size() + (std::size_t{1} << system.bits) / keys_per_unit;
}

Facts facts_of(const Scope& scope, System& system) {
  constexpr std::size_t most_variables_unpacked = 256;
  const std::size_t work = work_for_proofs(*scope.file, system);
  if (system.spans.empty()) return prove(system, work);
  const auto without_spans = [scope] {
    System unpacked = expand(scope, Wanted::by_element).system;
    simplify(unpacked);
    return unpacked;
  };
  const auto has_loop = [](const Action& move) { return !move.loops.empty(); };
  if (system.variables.size() > most_variables_unpacked ||
      std::ranges::any_of(system.moves, has_loop))
    return {};
  try {
    System unpacked = without_spans();
    Facts facts = prove(unpacked, work);
    facts.without_spans = without_spans;
    return facts;
  } catch (const InputError&) {
    return {};  // it is too large that way
  }
}

Book book_of(const Scope& scope, Expansion& expansion) {
  // Fewer keys than this are searched in less time than finding a symmetry could save.
  constexpr std::size_t least_bits_for_symmetry = 17;
  std::vector<Alike> alike;
  if (expansion.system.bits >= least_bits_for_symmetry) alike = find_alike(expansion.system);
  simplify(expansion.system);
  Facts facts = facts_of(scope, expansion.system);
  facts.alike = std::move(alike);
  return std::make_shared<const RuleFileBook>(std::move(expansion.system), expansion.narrator,
                                              facts, expansion.starts[0]);
}

ModelPtr make_model(const Scope& scope, Shelf* shelf) {
  if (shelf == nullptr) {
    Expansion expansion = expand(scope, Wanted::quickest);
    return book_of(scope, expansion)->make_model(expansion.starts);
  }
  std::vector<Value> label;
  Book book;
  Expansion expansion = expand(scope, Wanted::quickest, [&](const Globals& globals) {
    book = shelf->find(label = shelf->label_of(globals));
    return book != nullptr;
  });
  if (!book) {
    Scope shared = scope;
    shared.origin = Scope{}.origin;
    book = shelf->add(std::move(label), book_of(shared, expansion));
  }
  return book->make_model(expansion.starts);
}

/// `@FILE` stands for the file's text.
Settings settings_of(const Request& request) {
  Settings settings = request.settings;
  for (auto& [name, value] : settings) {
    if (value.size() > 1 && value[0] == '@' && request.file)
      value = request.file(value.substr(1)).as_text().text;
  }
  return settings;
}

std::optional<Source> input_of(const RuleFile& file, const Request& request) {
  bool has_inputs = false, has_defaults = true;
  for (const Syntax& declaration : file.declarations) {
    if (declaration.kind != Kind::input && declaration.kind != Kind::input_once) continue;
    has_inputs = true;
    has_defaults &= declaration[3].is_there();
  }
  if (!has_inputs) return std::nullopt;
  return has_defaults ? request.input_if_any() : request.input();
}

Instances read_instances(const std::shared_ptr<const RuleFile>& file, const Request& request,
                         const std::shared_ptr<Shelf>& shelf) {
  if (request.needs_goal && !file->has(Kind::goal))
    refuse_without_goal(file->source, "add one, such as 'goal n == 3'");
  Instances instances;
  for (auto& read : read_scopes(file, settings_of(request), input_of(*file, request))) {
    instances.push_back({"", [shelf, kept = std::move(read)] {
                           if (const auto* error = std::get_if<InputError>(&kept)) throw *error;
                           const auto& scope = std::get<Scope>(kept);
                           return read_as(scope.reading(), make_model(scope, shelf.get()));
                         }});
  }
  return instances;
}

}  // namespace

Definition define_rules(std::string name, Source file) {
  const auto parsed = std::make_shared<RuleFile>(parse(std::move(file)));
  check(*parsed);
  return {std::move(name), about_of(*parsed),
          [parsed, shelf = Shelf::of(*parsed)](const Request& request) {
            return read_instances(parsed, request, shelf);
          },
          "", parsed->has(Kind::bound)};
}

}  // namespace fewest::rules
