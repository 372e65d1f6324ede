// `fewest explore`: how many states there are at each distance from the start.
#include "cli/commands/explore.hpp"
#include "cli/batch.hpp"

#include <numeric>

namespace fewest::cli {
namespace {

struct Survey {
  Analysis found;
  std::optional<Distances> distances;

  std::uint64_t states() const { return std::reduce(found.layers.begin(), found.layers.end()); }
  Cost radius() const {
    if (!found.layer_costs.empty()) return found.layer_costs.back();
    return static_cast<Cost>(std::max<std::size_t>(found.layers.size(), 1) - 1);
  }
};

void print_text(Task& task, const Model& model, Survey& survey) {
  const Traits& traits = model.space().traits();
  const Wording wording = model.looks().wording();
  const std::string radius =
      traits.has_costs ? fmt::format("{} {}", wording.cost, cost_text(survey.radius(), traits))
                       : counted(static_cast<Word>(survey.radius()), wording.move, wording.moves);
  const std::string states = counted(survey.states(), "state", "states");
  print_headline(task,
                 survey.found.complete
                     ? fmt::format("{} in all, the farthest at {}", states, radius)
                     : fmt::format("{} within {}; the search stopped there", states, radius),
                 wording);
  print_chart(task.out, traits.has_costs ? wording.cost : "depth", survey.found.layers,
              survey.found.layer_costs, traits);
  if (survey.found.analysed) print_analysis(task.out, model, survey.found);
  if (survey.distances) survey.distances->print(task, nullptr, survey.found);
  print_stats(task, survey.found.stats);
}

void print_json(Task& task, const Model& model, Survey& survey) {
  const Traits& traits = model.space().traits();
  const Analysis& found = survey.found;
  Json json = begin_result(task, "");
  if (survey.distances) survey.distances->print(task, &json, survey.found);
  json.key("status").text(name_of(found.status));
  if (found.status == Status::limit) json.key("reason").text(found.reason);
  json.key("complete").value(found.complete).key("states").value(survey.states());
  json.key("radius").value(cost_text(survey.radius(), traits)).key("layers").open('[');
  for (const std::uint64_t width : found.layers) json.value(width);
  json.close();
  if (traits.has_costs) {
    json.key("layer_costs").open('[');
    for (const Cost cost : found.layer_costs) json.value(cost_text(cost, traits));
    json.close();
  }
  if (found.analysed) print_analysis(json, model, found);
  end_result(json, found.stats);
}

Exit explore_instance(Task& task, const Model& model) {
  trace_if_asked(task, model, Until::end);
  Survey survey;
  LayerVisitor visit;
  if (task.job.general().given("distances")) {
    visit = [&table = survey.distances.emplace(model)](Keys batch, Cost distance) {
      table.add(batch, distance);
    };
  }
  if (task.job.general().given("analyse")) {
    survey.found = analyse(model, task.options, visit);
  } else {
    static_cast<Exploration&>(survey.found) = enumerate(model, task.options, visit);
  }
  const auto gave_up = [&] { return survey.found.status == Status::limit; };
  if (task.job.format() == Format::json) {
    print_json(task, model, survey);
  } else if (task.job.format() == Format::text) {
    print_text(task, model, survey);
  } else {
    task.out.print("{}\n", gave_up() ? "limit" : std::to_string(survey.states()));
  }
  return gave_up() ? explain_limit(task, survey.found) : Exit::yes;
}

}  // namespace

Exit explore_command(const Arguments& arguments) {
  const Job job(arguments);
  if (job.format() == Format::moves)
    throw job.general().refuse("format", "text, json or count for explore");
  return for_each_instance(job, explore_instance);
}

}  // namespace fewest::cli
