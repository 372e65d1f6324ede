#include "cli/job.hpp"

#include "cli/input.hpp"
#include "cli/search_options.hpp"
#include "cli/shuffle.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace fewest::cli {
namespace {

constexpr std::int64_t max_shuffle = 10'000'000;

const FoundPuzzle& named_puzzle(const Arguments& arguments) {
  if (arguments.puzzle) return *arguments.puzzle;
  throw Error(fmt::format("name a puzzle, as in `fewest {} river`; `fewest list` shows them all",
                          arguments.command->name));
}

}  // namespace

Job::Job(const Arguments& arguments, Stdin standard_input)
    : arguments_(arguments),
      found_(named_puzzle(arguments)),
      stdin_(standard_input),
      options_(search_options(arguments.general)) {
  if (general().given("format")) {
    format_ = static_cast<Format>(general().choice("format", {"text", "json", "moves", "count"}));
  }
  if (general().given("shuffle")) {
    shuffle_ = general().integer("shuffle", 0, max_shuffle);
    seed_ = general().integer("seed", 0, std::numeric_limits<std::int64_t>::max());
  }
  options_.self_check = found_.compiled;
  options_.cluster = cluster();
  options_.patterns = make_pattern_cache();
  read_instances();
  keep_only_the_chosen();
}

Source Job::read_input(const About& about) const {
  if (general().given("example")) return Source::of("example", about.example);
  if (general().given("board")) {
    std::string rows = general().text("board");
    std::ranges::replace(rows, '/', '\n');
    return Source::of("--board", std::move(rows));
  }
  const bool named = !arguments_.operands.empty();
  if (named && arguments_.operands.front() != "-") {
    return read_source(arguments_.operands.front(), cluster());
  }
  if (stdin_ == Stdin::taken || (!named && cluster() == nullptr && isatty(STDIN_FILENO) != 0)) {
    throw Error(
        fmt::format("{0} needs input: name a file, or give --board TEXT or --example; "
                    "`fewest {1} {0} --help` describes it",
                    puzzle(), arguments_.command->name));
  }
  return read_source("-", cluster());
}

void Job::read_instances() {
  const About& about = found_.definition.about;
  const bool example = general().given("example");
  const std::size_t named = arguments_.operands.size() + (general().given("board") ? 1 : 0);
  if (named + (example ? 1 : 0) > 1) {
    throw Error(
        "there is more than one input; give one file, --board TEXT or --example, and put "
        "a board with spaces in quotes");
  }
  Request request = arguments_.for_puzzle;
  if (example) {
    request.settings.insert(request.settings.end(), about.example_settings.begin(),
                            about.example_settings.end());
  }
  request.needs_goal =
      arguments_.command->subject == Subject::puzzle_and_goal || general().given("analyse");
  request.has_input = named > 0 || (example && !about.example.empty());

  // A work folder belongs to one puzzle, with these options and this input.
  const auto remember = [&](std::string_view fact) {
    if (!options_.work_dir.empty()) options_.identity.append(fact).push_back('\0');
  };
  std::optional<Source> input;
  request.input = [&] {
    if (!input) remember(input.emplace(read_input(about)).text);
    return *input;
  };
  request.file = [&](const std::string& path) {
    Source source = read_source(path, cluster());
    remember(source.text);
    return source;
  };
  instances_ = found_.definition.read(request);
  if (named > 0 && !input) {
    throw Error(fmt::format("{0} takes no input; `fewest {1} {0} --help` lists its options",
                            puzzle(), arguments_.command->name));
  }
  if (instances_.empty())
    throw InputError(input ? input->name : puzzle(), 1, "there is nothing here to solve");

  remember(puzzle());
  remember(found_.source);
  Settings given = request.settings;
  std::ranges::sort(given);
  for (const auto& [name, value] : given) remember(name + '=' + request.text(name));
}

void Job::keep_only_the_chosen() {
  total_ = instances_.size();
  if (!general().given("only")) return;
  first_number_ = static_cast<std::size_t>(
      general().integer("only", 1, static_cast<std::int64_t>(instances_.size())));
  instances_ = {instances_[first_number_ - 1]};
}

std::string Job::title(std::size_t instance) const {
  const std::string& title = instances_[instance].title;
  return title.empty() ? std::to_string(number(instance)) : title;
}

ModelPtr Job::make(std::size_t instance) const {
  ModelPtr model = instances_[instance].make();
  return shuffle_ > 0 ? shuffled(*model, shuffle_, static_cast<std::uint64_t>(seed_))
                      : std::move(model);
}

bool Job::is_thread_safe() const {
  try {
    return !found_.compiled || instances_.front().make()->space().traits().thread_safe;
  } catch (const std::exception&) {
    return false;  // it is reported when that instance has its turn
  }
}

Options Job::options(std::size_t instance) const {
  Options options = options_;
  if (!options.work_dir.empty()) {
    options.identity += std::to_string(number(instance));
    if (size() > 1) options.work_dir += fmt::format("/instance-{}", number(instance));
  }
  return options;
}

}  // namespace fewest::cli
