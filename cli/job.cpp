#include "cli/job.hpp"

#include <fewest/moves.hpp>

#include "cli/output/report.hpp"
#include "cli/program.hpp"

#include <unistd.h>

#include <filesystem>

namespace fewest::cli {
namespace {

constexpr std::int64_t max_shuffle = 10'000'000;

// A time limit is for each instance, and a file of very many needs time to be read at all. So
// reading may always take this long, and as long again as its bytes take at this speed.
constexpr std::chrono::duration<double> least_reading_time(0.25);
constexpr double bytes_per_second = 40e6;

/// A smaller batch does not look for a space that its instances share.
constexpr std::size_t least_sharing = 16;

/// Makes it now, and only copies it when its turn comes.
Model make_ahead(Instance& instance) {
  const Model model = *instance.make();
  instance.make = [model] { return std::make_unique<Model>(model); };
  return model;
}

}  // namespace

Job::Job(const Arguments& arguments, Manner manner)
    : arguments_(arguments),
      found_(named_puzzle(arguments)),
      manner_(arguments.kept != nullptr ? Manner::interactive : manner),
      options_(search_options(arguments.general)) {
  if (!general().text("format").empty() || general().given("format")) {
    format_ = static_cast<Format>(general().choice("format", {"text", "json", "moves", "count"}));
  }
  if (general().given("state")) state_ = general().text("state");
  if (general().given("after")) after_ = general().text("after");
  if (general().given("shuffle")) {
    shuffle_ = static_cast<std::uint64_t>(general().integer("shuffle", 0, max_shuffle));
    seed_ = static_cast<std::uint64_t>(
        general().integer("seed", 0, std::numeric_limits<std::int64_t>::max()));
  }
  options_.self_check = found_.compiled || found_.definition.has_own_bound;
  options_.cluster = cluster();
  options_.build = found_.build;
  options_.stop_at_goals = general().given("stop-at-goals");
  options_.memory = kept_.memory
                        ? kept_.memory
                        : make_process_budget(options_.max_memory,
                                              cluster() != nullptr ? cluster()->ranks_here() : 1);
  if (manner_ == Manner::batch) options_.stop = stop_on_signals();

  reading_ = options_;
  if (reading_.max_time) reading_.max_time = std::max(*reading_.max_time, least_reading_time);
  const Clock::time_point began = Clock::now();
  try {
    hold_to_limits(reading_, [this] { is_request() ? prepare_for_request() : prepare(); });
  } catch (const Unfinished& reading) {
    Outcome outcome = reading.outcome;
    if (outcome.limit == Limit::time) outcome.reason = "reached the time limit";
    outcome.reason += " while reading the input";
    instances_ = {{"", [outcome]() -> ModelPtr { throw Unfinished(outcome); }}};
  }
  time_reading_ += Clock::now() - began;
  if (!kept_.patterns) {
    kept_.patterns =
        make_pattern_cache(general().given("no-cache") ? "" : table_folder(),
                           found_.compiled ? options_.identity + found_.build : "built in");
  }
  options_.patterns = kept_.patterns;
  if (options_.work_dir.empty()) options_.identity.clear();
}

/// The end of the program frees a great many instances at once.
Job::~Job() {
  static Instances* const left_to_the_end = new (std::nothrow) Instances;
  if (!is_request() && left_to_the_end != nullptr) left_to_the_end->swap(instances_);
}

void Job::prepare() {
  read_instances();
  if (shuffle_ > 0 && instances_.size() > 1) count_twins();
  keep_only_the_chosen();
  const bool asks = arguments_.command->name == "solve" || general().given("score");
  if (asks && size() >= least_sharing && options_.work_dir.empty() && cluster() == nullptr)
    find_shared_space();
}

/// A request with the last one's input and options reads nothing.
void Job::prepare_for_request() {
  Settings made_from = arguments_.for_puzzle.settings;
  if (std::exchange(kept_.settings, made_from) != made_from) kept_.requests = 0;
  for (const char* name : {"board", "example", "only"}) {
    if (general().given(name)) made_from.emplace_back(name, general().text(name));
  }
  if (state_is_input()) made_from.emplace_back("state", *state_);
  if (made_from != kept_.made_from) {
    read_instances();
    keep_only_the_chosen();
    if (size() > 1)
      throw Error(fmt::format("the input has {} instances; pick one with only", size()));
    make_ahead(instances_[0]);
    kept_.made_from = std::move(made_from);
    kept_.instances = instances_;
    kept_.number = first_number_;
    if (found_.compiled) kept_.patterns = nullptr;  // its tables may depend on its input
  }
  instances_ = kept_.instances;
  first_number_ = kept_.number;
  total_ = 1;
}

void Job::find_shared_space() {
  try {
    oracles().keep(make_ahead(instances_[0]));
    if (!oracles().latest()->adopt(make_ahead(instances_[1]))) oracles().clear();
  } catch (const std::runtime_error&) {
    oracles().clear();  // it is reported when that instance has its turn
  }
}

void Job::count_twins() {
  std::map<std::size_t, std::uint64_t> seen;
  for (const Instance& instance : instances_) {
    try {
      twins_before_.push_back(
          seen[std::hash<std::string>{}(instance.make()->starts()[0]->text())]++);
    } catch (const std::runtime_error&) {
      twins_before_.push_back(0);
    }
  }
}

// Waiting for a pipe is no work, and does not count.
Source Job::read(const std::string& path) {
  if (is_request()) {
    const auto file = kept_.files.find(path);
    if (file == kept_.files.end())
      throw Error("a request can name no file, such as " + quote(path));
    return file->second ? *file->second : file->second.emplace(read_file(path));
  }
  paths_read_.push_back(path == "-" ? "/dev/stdin" : path);
  const Clock::time_point began = Clock::now();
  Source source;
  hold_to_limits({.stop = options_.stop, .memory = options_.memory},
                 [&] { source = read_for_all(path, cluster()); });
  const Clock::duration waited = Clock::now() - began;
  time_reading_ -= waited;
  if (reading_.max_time) {
    const std::chrono::duration<double> least(
        least_reading_time.count() + static_cast<double>(source.text.size()) / bytes_per_second);
    reading_.max_time = std::max(*reading_.max_time, least) + waited;
  }
  return source;
}

bool Job::has_read(const std::string& path) const {
  const auto is_it = [&](const std::string& input) {
    std::error_code missing;
    return std::filesystem::equivalent(input, path, missing);
  };
  return is_it(puzzle()) || std::ranges::any_of(paths_read_, is_it);
}

bool Job::state_is_input() const {
  return state_ && found_.definition.about.state_is_input && arguments_.operands.empty() &&
         !general().given("board") && !general().given("example");
}

Source Job::read_input(const About& about) {
  if (general().given("example")) return Source::of("example", about.example);
  if (general().given("board") || state_is_input()) {
    std::string rows = state_is_input() ? *state_ : general().text("board");
    std::ranges::replace(rows, '/', '\n');
    return Source::of(state_is_input() ? "--state" : "--board", std::move(rows));
  }
  const bool named = !arguments_.operands.empty();
  if (named && arguments_.operands.front() != "-") {
    return read(arguments_.operands.front());
  }
  if (manner_ == Manner::interactive ||
      (!named && cluster() == nullptr && isatty(STDIN_FILENO) != 0)) {
    throw Error(
        fmt::format("{0} needs input: name a file, or give --board TEXT or --example; "
                    "`fewest {1} {0} --help` describes it",
                    puzzle(), arguments_.command->name));
  }
  return read("-");
}

/// The other commands start solved on purpose, as a shuffle does, and must not wait for a pipe.
bool Job::reads_pipes() const {
  const std::string& command = arguments_.command->name;
  return (command == "solve" || command == "verify" || command == "draw") && !is_request() &&
         !state_ && !general().given("shuffle") && !general().given("example") &&
         general().text("moves-file") != "-" && (cluster() != nullptr || isatty(STDIN_FILENO) == 0);
}

void Job::read_instances() {
  const About& about = found_.definition.about;
  const bool example = general().given("example");
  const std::size_t named =
      arguments_.operands.size() + (general().given("board") || state_is_input() ? 1 : 0);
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
  request.needs_goal = arguments_.command->subject == Subject::puzzle_and_goal ||
                       general().given("analyse") || options_.stop_at_goals;
  request.has_input = named > 0 || (example && !about.example.empty());

  // A work folder, or a plug-in's table, belongs to one puzzle with these options and this input.
  const auto remember = [&](std::string_view fact) {
    if (!options_.work_dir.empty() || found_.compiled)
      options_.identity.append(fact).push_back('\0');
  };
  std::optional<Source> input;
  request.input = [&] {
    if (!input) remember(input.emplace(read_input(about)).text);
    return *input;
  };
  request.piped = [&] {
    if (input || !reads_pipes()) return input;
    if (Source piped = read("-"); !trim(piped.text).empty())
      remember(input.emplace(std::move(piped)).text);
    return input;
  };
  request.file = [&](const std::string& path) {
    Source source = read(path);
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
  remember(found_.definition.source);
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
  if (state_ && !state_is_input()) model = at_state(*model, *state_);
  try {
    if (after_) model = after_moves(*model, *after_);
  } catch (const InputError&) {
    throw;
  } catch (const Error& error) {
    throw Error(std::string("--after: ") + error.what());
  }
  if (shuffle_ > 0) {
    constexpr std::uint64_t far_from_any_seed = 0x9e3779b97f4a7c15;
    const std::uint64_t twins = twins_before_.empty() ? 0 : twins_before_[number(instance) - 1];
    model = shuffled(*model, shuffle_, seed_ + twins * far_from_any_seed);
  }
  model = oracles().adopt(std::move(model));
  if (is_request()) oracles().keep(*model);
  return model;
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
  renew(options, instance);
  return options;
}

void Job::renew(Options& options, std::size_t instance) const {
  options.checked_before = kept_.requests + instance;
  if (options.max_time)
    options.since = Clock::now() - (total_ == 1 ? std::max(time_reading_, {}) : Clock::duration());
  if (options_.work_dir.empty()) return;
  options.identity = options_.identity + std::to_string(number(instance));
  if (size() > 1)
    options.work_dir = fmt::format("{}/instance-{}", options_.work_dir, number(instance));
}

}  // namespace fewest::cli
