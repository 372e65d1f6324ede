#include "cli/commands/explore.hpp"
#include "cli/output/board.hpp"

namespace fewest::cli {

void print_analysis(Output& out, const Model& model, const Analysis& analysis) {
  const Traits& traits = model.space().traits();
  const Wording wording = model.looks().wording();
  out.print("\n{}\n",
            styled(Style::bold, fmt::format("{} and {}{}", counted(analysis.goals, "goal", "goals"),
                                            counted(analysis.dead_ends, "dead end", "dead ends"),
                                            analysis.complete ? "" : " within the limit")));
  if (analysis.undecided > 0) {
    out.print("From {} no goal was found, but one may lie beyond the limit.\n",
              counted(analysis.undecided, "state", "states"));
  }
  if (analysis.hardest.empty()) return;

  std::vector<Cost> distances;
  std::vector<std::uint64_t> counts;
  for (const auto& [distance, count] : analysis.to_goal) {
    distances.push_back(distance);
    counts.push_back(count);
  }
  print_chart(out, "to a goal", counts, distances, traits);
  out.print("The hardest start{} takes {}{}{}:\n",
            analysis.complete ? "" : ", on paths within the limit,",
            printable(counted(analysis.hardest_length, wording.move, wording.moves)),
            traits.has_costs ? fmt::format(" ({}: {})", printable(wording.cost),
                                           cost_text(distances.back(), traits))
                             : "",
            counts.back() > 1 ? fmt::format("; it is one of {}", with_commas(counts.back())) : "");
  const PositionPtr hardest = model.rules().position(analysis.hardest.data());
  const bool is_place = model.looks().place(analysis.hardest.data()).has_value();
  out.write(is_place ? "      " + printable(hardest->name()) + '\n'
                     : draw_board(has_colour() ? model.looks().backdrop() : Backdrop{}, *hardest));
}

void print_analysis(Json& json, const Model& model, const Analysis& analysis) {
  const Traits& traits = model.space().traits();
  json.key("goals").value(analysis.goals).key("dead_ends").value(analysis.dead_ends);
  if (!analysis.complete) json.key("undecided").value(analysis.undecided);
  json.key("hardest");
  if (analysis.hardest.empty()) {
    json.value("null");
  } else {
    json.open('{').key("length").value(analysis.hardest_length);
    json.key("cost").value(cost_text(analysis.to_goal.back().first, traits));
    json.key("state").text(model.rules().position(analysis.hardest.data())->name()).close();
  }
  json.key("to_goal").open('[');
  for (const auto& layer : analysis.to_goal) json.value(layer.second);
  json.close();
  if (!traits.has_costs) return;
  json.key("to_goal_costs").open('[');
  for (const auto& layer : analysis.to_goal) json.value(cost_text(layer.first, traits));
  json.close();
}

}  // namespace fewest::cli
