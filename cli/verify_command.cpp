// `fewest verify`: plays a user's moves by the puzzle's rules.
#include "cli/batch.hpp"
#include "cli/board.hpp"
#include "cli/input.hpp"
#include "cli/notation.hpp"

#include <set>

namespace fewest::cli {
namespace {

/// Every place where the moves so far may have led: a puzzle may have several starts, and several
/// moves of one name. A `Choice`'s cost is here the whole way's.
class Playthrough {
 public:
  explicit Playthrough(const Model& model)
      : any_case_(model.wording().letters && !model.wording().exact_case) {
    for (PositionPtr& start : model.starts()) now_.push_back({{}, {}, 0, std::move(start)});
  }

  /// Returns false, and stays where it was, if the move is not legal.
  bool play(std::string move) {
    follow(move);
    if (next_.empty() && move.size() > 1 && move.ends_with(','))
      follow(move.substr(0, move.size() - 1));
    if (next_.empty() && any_case_ && std::isalpha(static_cast<unsigned char>(move[0])) != 0) {
      follow(std::string(1, static_cast<char>(move[0] ^ ('a' - 'A'))));
    }
    if (next_.empty()) return false;
    if (next_.size() > 1) keep_cheapest_of_each();
    now_.swap(next_);
    return true;
  }

  const Position& position() const { return *now_.front().next; }

  std::optional<Cost> cost_to_goal() const {
    const auto goal =
        std::ranges::find_if(now_, [](const Choice& way) { return way.next->goal(); });
    return goal != now_.end() ? std::optional(goal->cost) : std::nullopt;
  }

 private:
  void follow(std::string_view move) {
    next_.clear();
    for (const Choice& way : now_) {
      const std::size_t first = next_.size();
      way.next->follow(move, next_);
      for (std::size_t i = first; i < next_.size(); ++i) {
        next_[i].cost += way.cost;
        if (next_[i].cost >= no_way) throw Error("the cost of the moves overflows 62 bits");
      }
    }
  }

  void keep_cheapest_of_each() {
    std::ranges::sort(next_, {}, &Choice::cost);
    std::set<std::vector<Word>> seen;
    std::erase_if(next_, [&](const Choice& way) {
      KeyList key;
      way.next->key(key);
      return !seen.emplace(key.begin(), key.end()).second;
    });
  }

  bool any_case_;
  std::vector<Choice> now_, next_;
};

std::string legal_moves(const Position& position) {
  constexpr std::size_t most = 12;
  const std::vector<Choice> choices = position.choices();
  std::string text = choices.empty() ? "no move is" : "legal there:";
  for (std::size_t i = 0; i < std::min(choices.size(), most); ++i)
    text += ' ' + quote(choices[i].notation);
  return choices.size() > most ? text + " ..." : text;
}

struct Verdict {
  std::size_t length = 0;
  std::optional<Cost> cost;  ///< Empty if the moves are not a solution.
  std::string fault;
};

Verdict judge(Task& task, const Model& model, std::string_view line) {
  const Wording wording = model.wording();
  const bool shows = task.job.general().given("show") && task.job.format() == Format::text;
  const Backdrop backdrop = shows ? model.backdrop() : Backdrop{};
  Playthrough game(model);
  Verdict verdict;
  for (; const auto move = take_move(line, wording); ++verdict.length) {
    if (!game.play(*move)) {
      verdict.fault = fmt::format("move {}, {}, is not legal; {}", verdict.length + 1, quote(*move),
                                  legal_moves(game.position()));
      return verdict;
    }
    if (shows) {
      task.out.print("{:4}. {}\n{}", verdict.length + 1, printable(*move),
                     draw_board(backdrop, game.position()));
    }
  }
  verdict.cost = game.cost_to_goal();
  if (!verdict.cost) verdict.fault = "the moves are legal, but do not end on a goal";
  return verdict;
}

Exit verify_instance(Task& task, const Model& model, std::string_view line) {
  const Verdict verdict = judge(task, model, line);
  const Traits& traits = model.space().traits();
  const Wording wording = model.wording();
  const std::string cost = cost_text(verdict.cost.value_or(0), traits);
  if (task.job.format() == Format::json) {
    Json json(task.out);
    json.open('{').key("valid").value(verdict.cost.has_value()).key("length").value(verdict.length);
    (verdict.cost ? json.key("cost").value(cost) : json.key("reason").text(verdict.fault)).close();
  } else if (task.job.format() != Format::text) {
    const bool counts = verdict.cost && task.job.format() == Format::count;
    task.out.print("{}\n", counts ? cost : verdict.cost ? "valid" : "invalid");
  } else if (verdict.cost) {
    print_headline(task,
                   "Valid: the goal is reached in " +
                       counted(verdict.length, wording.move, wording.moves) +
                       (traits.has_costs ? fmt::format("; {}: {}", wording.cost, cost) : ""),
                   wording);
  } else {
    print_headline(task, "Not valid: " + verdict.fault, wording);
  }
  return verdict.cost ? Exit::yes : Exit::no;
}

}  // namespace

Exit verify_command(const Arguments& arguments) {
  const Request& given = arguments.general;
  if (given.given("moves") == given.given("moves-file")) {
    throw Error("verify needs either --moves TEXT or --moves-file FILE");
  }
  const Job job(arguments);
  const Source moves = given.given("moves") ? Source::of("--moves", given.text("moves"))
                                            : read_source(given.text("moves-file"), job.cluster());
  std::vector<std::string_view> lines = moves.lines();
  while (lines.size() > job.total() && trim(lines.back()).empty()) lines.pop_back();
  if (job.size() == 1) {
    const bool line_for_each = job.total() > 1 && lines.size() == job.total();
    lines = {line_for_each ? lines[job.number(0) - 1] : moves.text};
  }
  if (lines.size() != job.size()) {
    throw InputError(
        moves.name, std::max<std::size_t>(lines.size(), 1),
        fmt::format("there are {} instances, but {} of moves; --only N picks one instance",
                    job.size(), counted(lines.size(), "line", "lines")));
  }
  return for_each_instance(job, [&](Task& task, const Model& model) {
    return verify_instance(task, model, lines[task.instance]);
  });
}

}  // namespace fewest::cli
