// `draw` and `play`, as a user runs them. What a page does in a browser is tested in browser/.
#include "tests/support.hpp"

#include <png.h>

#include <array>

namespace fewest::test {
namespace {

/// From a, the goal is c; d and e are dead ends.
const std::string branching = "a b\nb c\nb d\nd e\ne d\n";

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

TEST_CASE("a DOT file marks the start, goals, dead ends and solution", "[draw]") {
  const Drawn dot = draw(".dot", {"graph", "--from", "a", "--to", "c"}, branching);
  CHECK(dot.run.exit == 0);
  CHECK(dot.count("->") == 5);
  CHECK(dot.count(R"(label="a", depth=0, start=true)") == 1);
  CHECK(dot.count(R"(label="c", depth=2, goal=true)") == 1);
  CHECK(dot.count("dead_end=true") == 2);
  CHECK(dot.count("solution=true") == 3 + 2);
}

TEST_CASE("a state at the cut is no dead end", "[draw]") {
  const Drawn dot =
      draw(".dot", {"graph", "--from", "a", "--to", "c", "--max-depth", "2"}, branching);
  CHECK(dot.count(R"(label="d", depth=2, at_cut=true)") == 1);
  CHECK(dot.count("dead_end") == 0);
}

TEST_CASE("a graph that is too large is refused with a depth that works", "[draw]") {
  const Drawn whole = draw(".dot", {"tiles", "--size", "3x3"});
  CHECK(whole.run.exit == 2);
  CHECK(whole.run.says("--max-depth 15"));
  CHECK(whole.file.empty());
  CHECK(draw(".dot", {"tiles", "--size", "3x3", "--max-depth", "15"}).run.says("7,279 states"));
}

TEST_CASE("names stay text in every file", "[draw]") {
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

TEST_CASE("a PNG shows walls, heat and the path", "[draw]") {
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

TEST_CASE("draw explains what it cannot do", "[draw]") {
  CHECK(draw(".svg", {"river"}).run.says(".html, .png, .dot or .graphml"));
  CHECK(draw(".png", {"river"}).run.says("not places"));
  CHECK(run({"draw", "river"}).says("--output"));
  const Drawn cut = draw(".html", {"hanoi", "--discs", "8", "--max-states", "10"});
  CHECK(cut.run.exit == 3);
  CHECK(cut.file.empty());
  CHECK(draw(".html", {"river", "--boat", "1"}).count("Unsolvable") == 1);
}

Run play_branching(std::string_view typed) {
  const Scratch folder;
  return run({"play", "graph", folder.write("fork.txt", branching), "--from", "a", "--to", "c"},
             typed);
}

TEST_CASE("play says what remains, warns, hints and undoes", "[play]") {
  CHECK(play_branching("").says("At best, 2 "));
  CHECK(play_branching("b\nhint\n").says("Try c"));
  CHECK_FALSE(play_branching("b\n").says("no longer"));
  CHECK(play_branching("b d\n").says("can no longer be reached"));
  CHECK(play_branching("undo\n").says("no move to take back"));
  const Run recovered = play_branching(
      "\xef\xbb\xbf"
      "b\r\nD\r\nx\r\n\r\nUNDO\r\nc\r\n");
  CHECK(recovered.exit == 0);
  CHECK(recovered.says("'x' is not a legal move"));
  CHECK(recovered.says("That is the best there is"));
}

TEST_CASE("play finishes a game from where it stands", "[play]") {
  CHECK(run({"play", "river"}, "1C>\n<1C\nsolve\n").says("Solved in 13 crossings. The best is 11"));
  CHECK(run({"play", "maze", "--board", "11/11"}, "rlrd\n").says("Solved in 4 "));
  CHECK(run({"play", "maze", "--board", "11/11"}, "rules\nrd\n").says("Solved in 2 "));
  CHECK(run({"play", "river", "--boat", "1"}, "solve\n").says("cannot be reached"));
}

TEST_CASE("play never calls a puzzle lost because a search gave up", "[play]") {
  const Run limited = run({"play", "hanoi", "--discs", "8", "--max-states", "10"}, "hint\n");
  CHECK(limited.says("unknown"));
  CHECK_FALSE(limited.says("be reached"));
}

TEST_CASE("play keeps standard input for the moves", "[play]") {
  const Run result = run({"play", "maze"}, "11\n11\n");
  CHECK(result.exit == 2);
  CHECK(result.says("name a file"));
}

}  // namespace
}  // namespace fewest::test
