// The forms in which mazes and graphs are read, and what is refused.
#include "tests/support.hpp"

#include <png.h>

namespace fewest::test {
namespace {

struct Case {
  std::string input;
  std::string expected;  ///< The moves, "unsolvable", or a part of the error.
  Settings settings{};
};

std::string outcome(const Instance& instance) {
  const ModelPtr model = instance.make();
  const Solution solution = find_path(*model);
  if (solution.status != Status::solved) return name_of(solution.status);
  std::string moves = model->replay(solution.path).text;
  std::ranges::replace(moves, '\0', ' ');
  return std::string(trim(moves));
}

void check_answers(const char* puzzle, const std::vector<Case>& cases, const Settings& ends = {}) {
  for (Case one : cases) {
    CAPTURE(one.input);
    one.settings.insert(one.settings.end(), ends.begin(), ends.end());
    CHECK(outcome(instances_of(built_in(puzzle), one.settings, one.input).at(0)) == one.expected);
  }
}

void check_errors(const char* puzzle, const std::vector<Case>& cases, const Settings& ends = {}) {
  for (Case one : cases) {
    one.settings.insert(one.settings.end(), ends.begin(), ends.end());
    std::string message;
    try {
      message = outcome(instances_of(built_in(puzzle), one.settings, one.input).at(0));
    } catch (const Error& error) {
      message = error.what();
    }
    CAPTURE(one.input.substr(0, 200), one.expected, message);
    CHECK(message.find(one.expected) != std::string::npos);
  }
}

std::string png_of(const std::vector<std::uint8_t>& pixels, png_uint_32 width, png_uint_32 format) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.format = format;
  image.width = width;
  image.height = static_cast<png_uint_32>(pixels.size()) / width / PNG_IMAGE_PIXEL_SIZE(format);
  image.colormap_entries = 2;
  const std::array<std::uint8_t, 2> palette{250, 10};
  std::string file(1000, '\0');
  png_alloc_size_t size = file.size();
  REQUIRE(png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data(), 0,
                                    palette.data()) != 0);
  return file.substr(0, size);
}

const std::string small_map = "type octile\nheight 3\nwidth 4\nmap\n.S.W\nT@GW\n...W\n";

TEST_CASE("a 0/1 grid is read however it is written", "[maze]") {
  std::vector<Case> cases;
  for (const char* text :
       {"110\n011\n001", "\n\n1 1 0\r\n\r\n0 1 1 \r\n0 0 1\r\n\r\n",
        "\ufeff1,1,0\n0,1,1\n0,0,1\n,,\n", "1;1;0\n0;1;1\n0;0;1", "1.0 1.00e+00 0.0\n0 1 1\n0 0 1",
        "1\t1\t0\n0\t1\t1\n0\t0\t1", "\"1\",\"1\",\"0\"\n0,1,1\n0,0,1", "3 3\n110\n011\n001",
        "[[1, 1, 0],\n [0, 1, 1], [0, 0, 1],]", "[[1 1 0]\n [0 1 1]\n [0 0 1]]",
        "{{1,1,0},{0,1,1},{0,0,1}};", "[\"110\", \"011\", \"001\"]", "s 1 0\n0 1 1\n0 0 g"}) {
    cases.push_back({text, "RDRD"});
  }
  check_answers("maze", cases);
}

TEST_CASE("drawings, maps and images", "[maze]") {
  check_answers(
      "maze",
      {
          {"S.#\n#..\n##G", "RDRD"},
          {"a . #\n# . .\n# # b", "RDRD"},
          {"S,.,#\n#,.,.\n#,#,E", "RDRD"},
          {"['S.#', '#..', '##G']", "RDRD"},
          {"S \n# \nG ", "RDDL"},
          {"  ####\n     #\n  ##\n  ####\n", "RRDR"},
          {"#   #\n#   #\n## ##", "DD"},
          {"#S#\n# #\n# #", "DD"},
          {"+  +--+\n|     |\n+--+  +\n|     |\n+  +--+", "RDL"},
          {"2 2\no---o---o\n| S   G |\no   o---o\n|       |\no---o---o", "R"},
          {"+-+-+\n|S  |\n+ + +\n|  G|\n+-+-+", "DR", {{"diagonal", ""}}},
          {"+-+-+\n|S| |\n+ + +\n|  G|\n+-+-+", "D R", {{"diagonal", ""}}},
          {small_map, "RRDDLL", {{"from", "0,0"}, {"to", "2,0"}}},
          {small_map, "DD", {{"from", "0,3"}, {"to", "2,3"}}},
          {small_map, "unsolvable", {{"from", "0,2"}, {"to", "0,3"}}},
          {png_of({0, 200, 0, 0, 200, 200, 0, 100, 0}, 3, PNG_FORMAT_GRAY), "DR"},
          {png_of({1, 0, 1, 1, 0, 0, 1, 1, 1}, 3, PNG_FORMAT_GRAY | PNG_FORMAT_FLAG_COLORMAP),
           "DR"},
          {png_of({0, 255, 0, 0, 0, 255, 0, 255, 0, 0, 0, 255}, 3, PNG_FORMAT_GA), "D"},
      });
}

TEST_CASE("a maze's ends", "[maze]") {
  const std::string walled = "10111\n10001\n11101\n10001\n10111";
  check_answers("maze", {
                            {"1 1\n0 1", "RD"},
                            {"1 1\n1", ""},
                            {"1 1", "R"},
                            {"111\n110", "unsolvable"},
                            {"01\n11", "unsolvable", {{"wall", "0"}}},
                            {walled, "DRRDDLLD", {{"wall", "1"}}},
                            {"5 5\n" + walled, "unsolvable"},
                            {"100\n110\n111", "unsolvable", {{"wall", "1"}}},
                            {"G...S.G", "RR"},
                            {"G...S.G", "L", {{"to", "0,3"}}},
                            {"#.G", "unsolvable", {{"from", "0,0"}}},
                        });
  check_errors("maze", {
                           {"001\n100", "--wall 1"},
                           {walled, "--wall 1"},
                           {"S..", "no goal"},
                           {"# # #\n#    \n#####", "3 free openings"},
                           {"S.G", "from 0,0 to 0,2, not '0,3'", {{"to", "0,3"}}},
                           {small_map, "--scenario"},
                       });
  CHECK(run({"explore", "maze", "--board", "S./#.", "--format", "json"}).field("/states") == "3");
}

TEST_CASE("bad mazes are refused at their place", "[maze]") {
  check_errors("maze", {
                           {" \n", "no maze"},
                           {"[[]]", "no cells"},
                           {"S.\n.?G", ":2:2: unknown character '?'"},
                           {"S.█G", "'█'"},
                           {"1 1\n1 2\n1 1", ":2:3: unknown character '2'"},
                           {"1 1 1\n1 11\n", ":2:3: '11' is not a cell"},
                           {"111\n11\n111", ":2:1: this row has 2 cells"},
                           {"S..\n.\n..G", ":2:1: this row has 1 cell,"},
                           {"2 3\n11\n11\n11", ":1:1: this line gives 2 rows and 3 columns"},
                           {"11\n11\n11\n\n11\n11\n11", ":4:1: a blank line"},
                           {"S.S.G", ":1:3: a second start"},
                           {"[[1,1],[1,1]", "not closed"},
                           {std::string(100'000, '['), "no deeper"},
                           {"+-+-+\n|S|G|\n", ":2:1: a drawing with thin walls must end"},
                           {"+--+--+\n|S| G |\n+--+--+", ":2:3: this wall is not in line"},
                           {"type octile\nheight 9999999\nwidth 9999999\nmap\n..",
                            ":5:1: this row has 2 cells"},
                           {png_of({0, 0, 0, 0}, 2, PNG_FORMAT_GRAY).substr(0, 50), "bad PNG"},
                       });
}

TEST_CASE("each row of a scenario is an instance, and a bad one spoils only itself", "[maze]") {
  const Scratch folder;
  const std::string rows = folder.write("rows.scen",
                                        "version 1\r\n0\tmy map.map\t3\t2\t0\t0\t2\t1\t2.41\r\n"
                                        "0 m.map 3 2 0 0 3 0 0\n\n0 m.map 3 2 1 1 1 0 1\n");
  const Run all =
      run({"solve", "maze", "--board", ".../...", "--scenario", rows, "--format", "count"});
  CHECK(all.out.starts_with("2.414213"));
  CHECK(all.out.ends_with("\nerror\n1\n"));
  CHECK(all.says("rows.scen:3:17: x must be"));
  CHECK(all.exit == 2);
}

TEST_CASE("a maze's path is drawn, and typed moves are read back", "[maze]") {
  const Run shown = run({"solve", "maze", "--example"});
  CHECK(run({"solve", "maze", "--format", "moves"}, "1,1\r0,1\r").out == "RD\n");
  CHECK(shown.says("11 cells"));
  CHECK(shown.says("S#..."));
  CHECK(run({"verify", "maze", "--board", "S./.G", "--moves", "rd"}).exit == 0);
  CHECK(run({"verify", "maze", "--board", "S./#G", "--diagonal", "--moves", "DR"}).exit == 1);
}

const Settings a_to_c{{"from", "a"}, {"to", "c"}};

std::string graphml(const std::string& direction, const std::string& edges) {
  return "<?xml version='1.0'?>\n<graphml><key id='d' for='edge' attr.name='weight'>"
         "<default>2</default></key>\n<graph edgedefault='" +
         direction + "'>\n" + edges + "</graph></graphml>";
}

TEST_CASE("a weighted graph is read in every form", "[graph]") {
  std::vector<Case> cases;
  for (const std::string& text :
       Words{"a b 1\nb c 1.5\na c 3\na b 9",
             "# roads\r\n\r\nFrom,To,Km\r\na, b, 1\r\n\"b\",\"c\",\"15e-1\"\r\na,c,3,\r\n,,\r\n",
             "a;b;1\nb;c;1,5\na;c;3", "a\tb\t1\nb c\t1.5\na -> c 3",
             "Id,Target,Source,Weight\n0,b,a,1\n1,c,b,1.5\n2,c,a,3",
             R"({"a": {"b": 1, "c": 3}, "\u0062": {"c": 1.5}, "c": {}})",
             "graph = {'a': [('b', 1), ('c', 3)],  # note\n 'b': [['c', 1.5]], 'c': set()}",
             "{'a': {'b': {}, 'c': {'colour': 'red', 'weight': 3}}, 'b': {'c': {'weight': 1.5}}}",
             "/* } */ strict digraph \"g\" { a -> b; edge [weight=3] a -> c; b -> c [weight=1.5] }",
             graphml("undirected",
                     "<edge source='b' target='a'/><edge source='c' target='b'/>"
                     "<edge source='a' target='c'><data key='d'> 5 </data></edge>")}) {
    cases.push_back({text, "b c"});
    cases.push_back({text, "c", {{"unweighted", ""}}});
  }
  check_answers("graph", cases, a_to_c);
}

TEST_CASE("names, directions and exact weights", "[graph]") {
  check_answers(
      "graph",
      {
          {"a,\"x, \"\"y\"\"\"\n\"x, \"\"y\"\"\",c", "x, \"y\" c"},
          {"a\tNew York\nNew York\tc", "New York c"},
          {"digraph { a -> 서울 -> {c d} }", "서울 c"},
          {"c b\nb a", "unsolvable"},
          {"c b\nb a", "b c", {{"undirected", ""}}},
          {"graph { c -- a }", "c"},
          {graphml("directed", "<edge source='c' target='a'/>"), "unsolvable"},
          {graphml("directed", "<edge source='c' target='a' directed='false'/>"), "c"},
          {"digraph { a -> c [len=9]; a -> b -> c }", "b c", {{"weight", "len"}}},
          {"a b 0.1\nb c 0.2\na c 0.30000000000000001", "b c"},
          {"a b 9007199254740992\nb c 1\na c 9007199254740992", "c"},
          {"a b 3000000000000000001\nb d 3000000000000000001\na c 4000000000000000001", "c"},
      },
      a_to_c);
  const std::string padding(40, '\n');
  check_answers("graph",
                {
                    {"1 2\n2 007\n7 3\n007 123456789\n123456789 3" + padding, "2 007 123456789 3"},
                    {"c note\np sp 4 3\na 1 2 4\r\na 2 3 5\na 1 3 10" + padding, "2 3"},
                    {"p edge 3 2\ne 2 1\ne 3 2", "2 3"},
                },
                {{"from", "1"}, {"to", "3"}});
}

TEST_CASE("bad graphs are refused at their place", "[graph]") {
  check_errors(
      "graph",
      {
          {"", "no nodes"},
          {"a b", "--to must be a node of the graph ('a', 'b'), not 'c'"},
          {"a c\nb", ":2:1: expected `from to`"},
          {"a c 1\nb c x", ":2:1: a weight must be a number, not 'x'"},
          {"a c -0.5", "negative"},
          {"a c 1e19", "overflows"},
          {"a b 1000\nb c 1e-17", ":2:1: weights are added exactly"},
          {"a b 3000000000000000001\nb c 3000000000000000001", "overflows"},
          {"a;b;1,5\nb;c;1.200", ":2:1: the mark in '1.200'"},
          {"from,to,km\na,c,", ":2:1: the header names a weight"},
          {"a;c;1,234", "decimals or for thousands"},
          {"3 2\na b 1\nb c 1", ":1:1: this looks like the counts"},
          {"[[0, 1], [1, 0]]", "nested list"},
          {"{'a': ['c']\n 'b': []}", ":2:2: expected ',' or '}'"},
          {"p sp 3 2\na 1 4 1", ":2:5: a node must be"},
          {"p sp 3 2\na 1 2 1", "has 1 arcs, not '2'"},
          {"p sp 2000000000 1\na 1 2 1", "the number of nodes"},
          {"digraph {\n a -> c\n b -> ;\n}", ":3: bad DOT"},
          {"digraph {\n a -> c\n b -> c [weight=-1]\n}", ":3:17: the weight '-1' is negative"},
          {"digraph " + std::string(100'000, '{'), "nest at most"},
          {graphml("directed", "<edge source='a'/>"), ":4:1: the attribute `target` is missing"},
          {graphml("directed", "<node id='a'>"), "bad XML"},
      },
      a_to_c);
}

TEST_CASE("the output says how a graph was read, and which nodes are out of reach", "[graph]") {
  CHECK(run({"solve", "graph", "--example"}).says("directed and unweighted"));
  const Run table = run({"explore", "graph", "--example", "--distances", "--format", "json"});
  CHECK(table.field("/distances/7") == "4");
  CHECK(table.field("/distances/1") == "null");
  const Run parallel = run({"solve", "graph", "--board", "a c/a c/c a", "--from", "a", "--to", "c",
                            "--undirected", "--count-solutions", "--format", "json"});
  CHECK(parallel.field("/solutions") == "1");
}

}  // namespace
}  // namespace fewest::test
