#include "solver/check/conformance.hpp"

#include <fewest/check.hpp>

#include "solver/bfs/layers.hpp"
#include "solver/check/sample.hpp"
#include "solver/searches/bound.hpp"
#include "solver/tables/hashing.hpp"
#include "solver/views.hpp"

namespace fewest {
namespace {

constexpr std::uint64_t quick_states = 3000;
constexpr std::uint64_t quick_work = 50'000;
constexpr std::uint64_t quick_bytes = 4 << 20;
constexpr std::uint64_t default_states = 200'000;
constexpr std::uint64_t work_per_state = 256;

double in_user_units(Cost cost, const Traits& traits) {
  return static_cast<double>(cost) / static_cast<double>(traits.has_costs ? traits.cost_scale : 1);
}

/// Tests a bound against `cost_of(i)`, the cost of some real way from state `i` to a goal.
void test_bound(const Bound& bound, std::string_view member, Keys states, const auto& cost_of,
                const Traits& traits, Findings& findings) {
  Buffer<Cost> bounds;
  bound.evaluate(states, bounds.resize(states.count));
  for (std::size_t i = 0; i < states.count; ++i) {
    if (bounds[i] > cost_of(i)) {
      findings.add(member, "it overestimates: for {} it gives {}, but a goal is only {} away",
                   states[i], in_user_units(bounds[i], traits), in_user_units(cost_of(i), traits));
    }
  }
}

class Checker {
 public:
  Checker(const Model& model, Context& context)
      : model_(model),
        traits_(model.space().traits()),
        context_(context),
        findings_(model),
        sample_(model, context.watch, findings_) {}

  std::vector<std::string> check_quickly(Reach reach) {
    const std::uint64_t most_memory = resident_memory() + quick_bytes;
    while (sample_.tested() < quick_states && sample_.work() < quick_work &&
           sample_.depth() <= context_.watch.max_cost() &&
           !(reach == Reach::first_goal && sample_.has_goal()) && sample_.take_nearest()) {
      if (std::has_single_bit(sample_.tested() / 8) && sample_.tested() % 8 == 0 &&
          resident_memory() > most_memory)
        break;
    }
    sample_.wander(std::min(quick_states, 32 * sample_.tested()));
    if (traits_.has_bound && findings_.all().empty()) {
      const Problem problem{model_.space(), {}, context_};
      test_bound_in_sample(Bound(problem), "lower_bound", sample_.costs_to_goal());
    }
    return findings_.all();
  }

  CheckReport check_thoroughly(std::uint64_t states) {
    const auto within = [&](std::uint64_t most) {
      return sample_.tested() < most && sample_.work() / work_per_state < most;
    };
    while (within(states - states / 4) && sample_.take_nearest()) {
    }
    while (within(states) && sample_.take_farthest()) {
    }
    sample_.wander(std::min(states, 1024 * sample_.tested()));
    test_indices();

    test_notation();
    const std::vector<Cost> costs = sample_.costs_to_goal();
    if (findings_.all().empty()) test_bounds(costs, states);
    const auto starts = std::span(costs).first(sample_.start_count());
    const Cost cheapest = starts.empty() ? no_way : std::ranges::min(starts);
    if (findings_.all().empty()) test_answer(cheapest);

    CheckReport report{findings_.all(),
                       model_.space().review(sample_.states(), sample_.is_complete()),
                       sample_.tested(), sample_.is_complete()};
    if (report.complete && cheapest == no_way)
      report.remarks.emplace_back("no goal can be reached");
    return report;
  }

 private:
  void test_indices() {
    if (traits_.dense_size == 0 || traits_.key_is_index) return;
    const std::uint64_t step = traits_.dense_size / 4096 | 1;
    for (Word index = 0; index < traits_.dense_size; index += step)
      sample_.claims().test_index(index);
    sample_.claims().test_index(traits_.dense_size - 1);
  }

  /// Every printed move must read back as the same move.
  void test_notation() {
    const bool letters = model_.wording().letters;
    PositionPtr position = model_.starts().at(0);
    for (std::size_t step = 0; step < 200; ++step) {
      const std::vector<Choice> choices = position->choices();
      if (choices.empty()) return;
      const Choice& choice = choices[mix(step) % choices.size()];
      std::vector<Choice> read;
      position->follow(choice.notation, read);
      if (read.empty() || choice.notation.find('\0') != std::string::npos ||
          (letters && choice.notation.size() != 1)) {
        findings_.add("notation", "the move '{}' from {} cannot be read back", choice.notation,
                      *position);
      }
      position = choice.next;
    }
  }

  void test_bound_in_sample(const Bound& bound, std::string_view member,
                            const std::vector<Cost>& costs) {
    test_bound(
        bound, member, sample_.states(), [&](std::size_t i) { return costs[i]; }, traits_,
        findings_);
  }

  /// The sample may lie far from any goal, so the states around the goals are tested too.
  void test_bound_near_goals(const Bound& bound, std::string_view member, std::uint64_t states) {
    if (!traits_.has_goal_states || !traits_.has_way_back()) return;
    const Space& space = model_.space();
    const Backward turned(space);
    KeyList goals;
    space.goal_states(goals);
    const Options options{.threads = 1, .max_states = states / 8};
    Context context(options, traits_);
    Exploration unused;
    context.run(unused, [&] {
      const auto test = [&](Keys batch, Cost distance) {
        test_bound(bound, member, batch, [&](std::size_t) { return distance; }, traits_, findings_);
      };
      sweep({traits_.reversible ? space : turned, goals.keys(traits_.words()), context}, no_way,
            Disk::never, test, unused);
    });
  }

  void test_bounds(const std::vector<Cost>& costs, std::uint64_t states) {
    const Problem problem{model_.space(), {}, context_};
    Bound bound(problem);
    const auto test = [&](std::string_view member) {
      test_bound_in_sample(bound, member, costs);
      test_bound_near_goals(bound, member, states);
    };
    if (traits_.has_bound) test("lower_bound");
    if (traits_.has_patterns) {
      bound.upgrade();
      test("patterns");
    }
  }

  /// Where the sample is the whole space, it knows the answer that the shortcuts must give.
  void test_answer(Cost cheapest) {
    if (cheapest != no_way && model_.why_unsolvable()) {
      findings_.add("why_unsolvable", "it gives a reason, but a goal can be reached");
    } else if (sample_.is_complete() && traits_.has_long_moves) {
      const Solution solution = find_path(model_, {.self_check = false});
      if (solution.status == Status::solved) model_.replay(solution.path);
      if (solution.status != Status::limit &&
          (solution.status == Status::solved ? solution.path.cost : no_way) != cheapest) {
        findings_.add("long_moves", "they miss the cheapest way, which costs {}",
                      in_user_units(cheapest, traits_));
      }
    }
  }

  const Model& model_;
  const Traits& traits_;
  Context& context_;
  Findings findings_;
  Sample sample_;
};

bool claims_nothing(const Traits& traits) {
  return traits.key_is_state && !traits.has_way_back() && !traits.bipartite &&
         traits.dense_size == 0 && !traits.has_bound && !traits.has_groups && !traits.has_canonical;
}

}  // namespace

void require_sound_beginning(const Model& model, const Options& options, Reach reach) {
  if (claims_nothing(model.space().traits())) return;
  Context context(options, model.space().traits());
  const std::vector<std::string> faults = Checker(model, context).check_quickly(reach);
  if (!faults.empty()) throw Error("the puzzle has a fault in " + faults.front());
}

CheckReport check(const Model& model, const Options& options) {
  Context context(options, model.space().traits());
  Outcome outcome;
  CheckReport report;
  context.run(outcome, [&] {
    report = Checker(model, context).check_thoroughly(options.max_states.value_or(default_states));
  });
  if (outcome.limit != Limit::none) throw Error("the check was cut short: " + outcome.reason);
  return report;
}

}  // namespace fewest
