#include "tests/support.hpp"

#include <png.h>

#include <array>

namespace fewest::test {
namespace {

struct Drawn {
  Run run;
  std::string file;

  /// How often the file holds `text`.
  std::size_t count(std::string_view text) const {
    std::size_t found = 0;
    for (auto at = file.find(text); at != std::string::npos; at = file.find(text, at + 1)) ++found;
    return found;
  }
};

Drawn draw(const std::string& ending, Words arguments, std::string_view input = "") {
  const Scratch folder;
  const std::string path = folder / ("out" + ending);
  arguments.insert(arguments.begin(), {"draw"});
  arguments.insert(arguments.end(), {"--output", path});
  const Run result = run(arguments, input);
  return {result, std::filesystem::exists(path) ? contents_of(path) : ""};
}

TEST_CASE("a DOT file marks the start, goals, dead ends and solution") {
  const Drawn dot = draw(".dot", {"graph", "--from", "a", "--to", "c"}, branching);
  CHECK(dot.run.exit == 0);
  CHECK(dot.count("->") == 5);
  CHECK(dot.count(R"(label="a", depth=0, start=true)") == 1);
  CHECK(dot.count(R"(label="c", depth=2, goal=true)") == 1);
  CHECK(dot.count("dead_end=true") == 2);
  CHECK(dot.count("solution=true") == 3 + 2);
}

TEST_CASE("a state at the cut is no dead end") {
  const Drawn dot =
      draw(".dot", {"graph", "--from", "a", "--to", "c", "--max-depth", "2"}, branching);
  CHECK(dot.count(R"(label="d", depth=2, at_cut=true)") == 1);
  CHECK(dot.count("dead_end") == 0);
}

TEST_CASE("a graph that is too large is refused with a depth that works") {
  const Drawn whole = draw(".dot", {"tiles", "--size", "3x3"});
  CHECK(whole.run.exit == 2);
  CHECK(whole.run.says("--max-depth 15"));
  CHECK(whole.file.empty());
  CHECK(draw(".dot", {"tiles", "--size", "3x3", "--max-depth", "15"}).run.says("7,279 states"));
}

TEST_CASE("names stay text in every file") {
  const std::string odd =
      R"({"a": ["</script>"], "</script>": ["\"a\\b\"&lt;\u0001"], "\"a\\b\"&lt;\u0001": ["b"]})";
  const Words graph{"graph", "--from", "a", "--to", "b"};
  CHECK(draw(".dot", graph, odd).count(R"(label="\"a\\b\"&amp;lt;?", depth=2)") == 1);
  const Drawn graphml = draw(".graphml", graph, odd);
  CHECK(graphml.count("<node ") == 4);
  CHECK(graphml.count(">true<") == 1 + 1 + 4 + 3);  // the start, the goal and the solution
  CHECK(graphml.count(R"(>&quot;a\b&quot;&amp;lt;?<)") == 2);
  CHECK(graphml.count("</script>") == 0);
  CHECK(draw(".html", graph, odd).count("</script>") ==
        draw(".html", {"river"}).count("</script>"));
}

TEST_CASE("a PNG shows walls, heat and the path") {
  const Drawn drawn = draw(".PNG", {"maze"}, "111\n101\n101\n");
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_memory(&image, drawn.file.data(), drawn.file.size()) != 0);
  image.format = PNG_FORMAT_RGB;
  std::vector<std::array<std::uint8_t, 3>> pixels(std::size_t{image.width} * image.height);
  REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
  const auto centre = [&](std::size_t row, std::size_t col) {
    return pixels[(2 * row + 1) * image.height / 6 * image.width + (2 * col + 1) * image.width / 6];
  };
  const auto [red, green, blue] = centre(0, 1);
  CHECK(red > green + blue);  // the path
  CHECK(centre(1, 2) == centre(0, 1));
  CHECK(centre(1, 1)[1] < 64);               // a wall
  CHECK(centre(1, 0)[0] > centre(2, 0)[0]);  // nearer is warmer
}

TEST_CASE("draw explains what it cannot do") {
  CHECK(draw(".svg", {"river"}).run.says(".html, .png, .dot or .graphml"));
  CHECK(draw(".png", {"river"}).run.says("not places"));
  CHECK(run({"draw", "river"}).says("--output"));
  const Drawn cut = draw(".html", {"hanoi", "--discs", "8", "--max-states", "10"});
  CHECK(cut.run.exit == 3);
  CHECK(cut.file.empty());
  CHECK(draw(".html", {"river", "--boat", "1"}).count("Unsolvable") == 1);
}

TEST_CASE("draw loses neither its input nor an older drawing") {
  const Scratch folder;
  const std::string graph = folder.write("g.dot", "digraph { a -> c; x -> y }");
  std::filesystem::create_symlink(graph, folder / "link.dot");
  for (const std::string& output : {graph, folder / "link.dot"}) {
    CHECK(run({"draw", "graph", graph, "--from", "a", "--output", output}).exit == 2);
  }
  CHECK(contents_of(graph) == "digraph { a -> c; x -> y }");

  const std::string page = folder.write("r.html", "old");
  CHECK(run_process({"sh", "-c", "ulimit -f 8; \"$0\" draw river --output \"$1\"", program(), page})
            .exit == 2);
  CHECK(contents_of(page) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder / ""), {}) == 3);
}

TEST_CASE("bytes that are not UTF-8 are spelt out in JSON and XML") {
  const std::string edges = "a caf\xe9\ncaf\xe9 \xef\xbf\xbf\n\xef\xbf\xbf caf\xc3\xa9\n";
  const Words ends{"graph", "--from", "a", "--to", "caf\xc3\xa9"};
  Words solve{"solve", "--format", "json"};
  solve.insert(solve.begin() + 1, ends.begin(), ends.end());
  CHECK(run(solve, edges).field("/moves") == R"(["caf\\xe9","\\xef\\xbf\\xbf","café"])");
  const Drawn drawn = draw(".graphml", ends, edges);
  CHECK(drawn.count(R"(>caf\xe9<)") == 2);
  CHECK(load("graph", drawn.file, {{"from", "n0"}, {"to", "n3"}})->starts().size() == 1);
}

}  // namespace
}  // namespace fewest::test
