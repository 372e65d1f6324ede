// `fewest new`: writes a working puzzle to start from.
#include "cli/arguments.hpp"
#include "cli/output/output.hpp"

#include <cstdio>
#include <filesystem>

namespace fewest::cli {
namespace {

constexpr std::pair<std::string_view, std::string_view> cpp_starter[] = {

#include "cpp_starter.inc"
};

std::string starter_for(const std::filesystem::path& path, const Request& given) {
  if (path.extension() == ".rules") return std::string(rule_file_starter(given.text("from")));
  if (path.extension() != ".cpp")
    throw Error("the name must end in .rules or .cpp, not " + quote(path.string()));
  if (given.given("from")) throw Error("--from copies a rule file, so the name must end in .rules");
  std::string name = path.stem().string();
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; }, '-');
  std::string text(cpp_starter[0].second);
  constexpr std::string_view placeholder = "my-puzzle";
  return text.replace(text.find(placeholder), placeholder.size(), name);
}

}  // namespace

Exit new_command(const Arguments& arguments) {
  if (arguments.operands.size() != 1)
    throw Error("name one file, as in `fewest new my_puzzle.rules`");
  const std::string& path = arguments.operands.front();
  const std::string text = starter_for(path, arguments.general);
  std::FILE* claimed = std::fopen(path.c_str(), "wx");
  if (claimed == nullptr || std::fclose(claimed) != 0) {
    throw Error(path + ": " +
                (errno == EEXIST ? "exists already, and is left as it is"
                                 : std::generic_category().message(errno)));
  }
  try {
    write_file(path, text);
  } catch (...) {
    std::filesystem::remove(path);
    throw;
  }
  say(fmt::format("Wrote {0}. Try it with: fewest solve {0}\n", printable(path)));
  return Exit::yes;
}

}  // namespace fewest::cli
