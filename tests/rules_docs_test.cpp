// What a newcomer to rule files meets first: the starter and the pages.
#include "tests/support.hpp"

namespace fewest::test {
namespace {

/// The bodies of a page's fenced blocks, each with its language.
std::vector<std::pair<std::string, std::string>> blocks_of(const std::string& page) {
  std::vector<std::pair<std::string, std::string>> blocks;
  bool inside = false;
  const Source source = Source::of(page, contents_of(project_file(page)));
  for (const std::string_view line : source.lines()) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) blocks.emplace_back(line.substr(3), "");
    } else if (inside) {
      blocks.back().second.append(line).push_back('\n');
    }
  }
  return blocks;
}

}  // namespace

TEST_CASE("new writes a starter that works, or a bundled file", "[rules]") {
  const Scratch folder;
  REQUIRE(run({"new", folder / "lift.rules"}).exit == 0);
  CHECK(run({"solve", folder / "lift.rules", "--format", "count"}).out == "6\n");
  REQUIRE(run({"new", folder / "mine.rules", "--from", "jugs"}).exit == 0);
  CHECK(contents_of(folder / "mine.rules") == contents_of(project_file("puzzles/jugs.rules")));
  CHECK(run({"new", folder / "other.rules", "--from", "maze"}).exit == 2);
}

TEST_CASE("the pages on rule files show what really happens", "[rules]") {
  for (const char* page : {"docs/rules-tutorial.md", "docs/rules-reference.md"}) {
    const Scratch folder;
    std::size_t sessions = 0;
    for (const auto& [language, body] : blocks_of(page)) {
      INFO(body);
      if (language != "console") {
        // A file names itself in its first line.
        const std::string name = body.substr(2, body.find('\n') - 2);
        const std::string kept = contents_of(project_file("docs/examples/" + name));
        CHECK((kept.empty() || kept == body));
        folder.write(name, body);
        continue;
      }
      std::string script = "cd \"$1\"; fewest() { \"$0\" \"$@\" 2>&1 | grep -v '^Searched '; }\n";
      std::string expected;
      for (const std::string_view line : split(body, "\n")) {
        (line.starts_with("$ ") ? script.append(line.substr(2)) : expected.append(line)) += '\n';
      }
      CHECK(run_process({"sh", "-c", script, program(), folder / ""}).out == expected);
      ++sessions;
    }
    CHECK(sessions >= 2);
  }
}

}  // namespace fewest::test
