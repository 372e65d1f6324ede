#include "puzzles/rules/rules.hpp"

#include "tests/support.hpp"

namespace fewest::test {
namespace {

using Layers = std::vector<std::uint64_t>;

ModelPtr rules_of(const std::string& text, Settings settings = {}) {
  const Definition puzzle = rules::define_rules("t", Source::of("t.rules", text));
  return instances_of(puzzle, std::move(settings)).at(0).make();
}

ModelPtr example(const std::string& name, Settings settings = {}) {
  return rules_of(contents_of(project_file("docs/examples/" + name + ".rules")),
                  std::move(settings));
}

Instances psvn_instances(const std::string& text, const std::string& starts) {
  return instances_of(rules::define_psvn("t", Source::of("t.psvn", text)), {}, starts);
}

ModelPtr psvn_of(const std::string& text, const std::string& start) {
  return psvn_instances(text, start).at(0).make();
}

Layers layers(const ModelPtr& model) { return enumerate(*model).layers; }

/// Each move from the start, as "notation>state".
Words first_moves(const ModelPtr& model) {
  Words moves;
  for (const Choice& choice : model->starts().at(0)->choices()) {
    moves.push_back(choice.notation + '>' + choice.next->name());
  }
  return moves;
}

/// The error that comes of making a model and searching all of it.
std::string error_of(const std::function<ModelPtr()>& make) {
  try {
    const ModelPtr model = make();
    enumerate(*model);
    optimum(*model);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

void check_error(const std::string& error, const std::string& place, const std::string& cause) {
  INFO(error);
  CHECK(error.starts_with(place));
  CHECK(error.find(cause) != std::string::npos);
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace

TEST_CASE("rule files give the layers of their C++ twins", "[rules]") {
  for (const Settings& size :
       {Settings{{"pegs", "3"}, {"discs", "7"}}, Settings{{"pegs", "4"}, {"discs", "8"}},
        Settings{{"pegs", "5"}, {"discs", "5"}}}) {
    CHECK(layers(example("hanoi", size)) == layers(model_of("hanoi", size)));
  }
  CHECK(layers(example("pancake", {{"start", "0,1,2,3,4,5,6,7"}})) ==
        layers(model_of("pancake", {{"size", "8"}})));
  CHECK(layers(example("tiles", {{"start", "1,2,3,4,5,6,7,0"}, {"cols", "4"}})) ==
        layers(model_of("tiles", {{"size", "2x4"}})));
  // With a boat for two, nobody can be outnumbered in it, which only the C++ puzzle forbids.
  for (const std::string people : {"2", "3", "4", "40"}) {
    CHECK(layers(example("missionaries", {{"people", people}})) ==
          layers(model_of("river", {{"missionaries", people}, {"cannibals", people}})));
  }
}

TEST_CASE("a key of two words gives the layers of its twin", "[rules]") {
  std::string start;
  for (int i = 1; i <= 25; ++i) start += std::to_string(i % 25) + ',';
  const ModelPtr model = example("tiles", {{"start", start}, {"cols", "5"}});
  CHECK(model->space().traits().key_bits == 125);
  const Options shallow{.max_depth = 10};
  CHECK(enumerate(*model, shallow).layers ==
        enumerate(*model_of("tiles", {{"size", "5x5"}}), shallow).layers);
}

TEST_CASE("the bundled puzzles have their known answers, by every search", "[rules]") {
  const std::vector<std::tuple<std::string, Settings, Cost>> known{
      {"wolf-goat-cabbage", {}, 7},
      {"jealous-couples", {}, 11},
      {"jealous-couples", {{"couples", "4"}}, -1},
      {"jealous-couples", {{"couples", "5"}, {"boat", "3"}}, 11},
      {"jealous-couples", {{"couples", "7"}, {"boat", "4"}}, 11},
      {"family-crossing", {}, 17},
      {"bridge", {}, 17},
      {"bridge", {{"paces", "1,3,6,8,12"}}, 29},
      {"jugs", {}, 6},
      {"jugs", {{"capacities", "6,9"}}, -1},
      {"jugs", {{"capacities", "4"}}, 1},
      {"leapfrog", {{"frogs", "6"}}, 6 * 8},
      {"lights-out", {{"size", "4"}}, 4},
  };
  for (const auto& [name, settings, wanted] : known) {
    INFO(name);
    const ModelPtr model = model_of(name, settings);
    CHECK(optimum(*model) == wanted);
    CHECK(optimum(*model, {.algorithm = Algorithm::dijkstra}) == wanted);
    if (model->space().traits().has_costs) continue;
    CHECK(optimum(*model, {.algorithm = Algorithm::bfs, .visited = Visited::hash}) == wanted);
    CHECK(layers(model) == plain_layers(*model));
  }
}

TEST_CASE("moves count as reversible only when they are", "[rules]") {
  const auto reversible = [](const ModelPtr& model) { return model->space().traits().reversible; };
  for (const char* name : {"hanoi", "tiles", "pancake", "missionaries", "coins", "knight"}) {
    INFO(name);
    CHECK(reversible(example(name)));
    CHECK(example(name)->space().traits().has_goal_states);
  }
  CHECK(reversible(rules_of(R"(
    var blank: 0..3 = 0
    var tile[i in 0..3]: 0..3 = i
    move left if blank > 0 { swap(tile[blank], tile[blank - 1]); blank -= 1 }
    move right if blank < 3 { swap(tile[blank], tile[blank + 1]); blank += 1 }
    goal blank == 3)")));
  CHECK_FALSE(reversible(model_of("jugs")));
  CHECK_FALSE(reversible(model_of("leapfrog")));
  const std::string up = "var n: 0..3 = 0\ngoal n == 3\nmove up if n < 3 { n += 1 }\n";
  CHECK(reversible(rules_of(up + "move down if n > 0 { n -= 1 }")));
  CHECK_FALSE(reversible(rules_of(up + "move down if n > 1 { n -= 1 }")));
  CHECK_FALSE(reversible(rules_of(up + "move down if n > 0 cost 2 { n -= 1 }")));
  CHECK_FALSE(reversible(rules_of(up + "move down { n -= 1 }")));
}

TEST_CASE("constant expressions follow the reference", "[rules]") {
  for (const std::string fact : {
           "1 + 2 * 3 == 7 and -2 * -3 == 6 and 10 - 3 - 2 == 5",
           "-7 / 2 == -4 and 7 / -2 == -4 and -7 % 2 == 1 and 7 % -2 == -1",
           "not 1 > 2 and (false or true) and not (0 < 5 < 5)",
           "false ? false : true ? true : false",
           "min(3, 1, 2) == 1 and max([4, 9, 2]) == 9 and abs(-3) == 3",
           "len(3..5) == 3 and len(5..3) == 0 and len([]) == 0 and (3..5)[1] == 4",
           "indices([7, 8]) == 0..1 and [[1, 2], [3]][0][1] == 2 and [[1, 2], [3]][1, 0] == 3",
           "count(i in 0..3, j in 0..i: true) == 10 and sum(x in [5, 6]: x) == 11",
           "all(i in 1..0: false) and not any(i in 1..0: true)",
           "(true or 1 / 0 == 0) and not (false and [1][5] == 0)",
           "any(i in 0..9: 1 / (1 - i) == 1)",
           "subsets(1..3, 2) == [[], [1], [2], [3], [1, 2], [1, 3], [2, 3]]",
           "Way[(west + 1) % len(Way)] == north and north < east and [5, 6][east] == 6",
           "twice(twice(3)) == 12 and ten == 10 and ten() == 10",
       }) {
    INFO(fact);
    const std::string text =
        "enum Way { north, east, south, west }; def twice(x) = 2 * x; def ten = 10; def fact = " +
        fact;
    CHECK(optimum(*rules_of(text + "; goal fact")) == 0);
    CHECK(optimum(*rules_of(text + "; goal not fact")) == -1);
  }
}

TEST_CASE("statements run in order, and a move's cost sees the state before it", "[rules]") {
  const ModelPtr model = rules_of(R"(
    var n: 0..99 = 3
    var a[i in 1..2, j in 1..i]: 0..i * 10 = i + j
    def double = 2 * n
    move m(k in [4], flag in bool) if flag cost n {
      n += k; let total = double
      for i in 1..2 { if a[i, 1] == 3 { total += 1 } else if true { total += 10 } }
      n = total
      swap(a[1][1], a[2, a[1, 1]])
      say "n is {n} and a is {a}, \{\"{flag}\"\}"
    }
    goal a == [[4], [3, 2]])");
  CHECK(first_moves(model) == Words{"m(4,true)>n=25 a=[[4],[3,2]]"});
  const Choice move = model->starts().at(0)->choices().at(0);
  CHECK(move.cost == 3);
  CHECK(move.words == "n is 25 and a is [[4], [3, 2]], {\"true\"}");
  CHECK(move.next->goal());
}

TEST_CASE("a file is read however it was saved or laid out", "[rules]") {
  for (const std::string text : {
           "\xef\xbb\xbfvar n: 0..3 = 0\r\n\r\nmove up if n < 3 {\r\n\tn += 1 # one\r\n}\r\ngoal n "
           "== 3\r\n",
           "var n: 0..3 = 0\rmove up if n < 3 { n += 1 } # one\rgoal n == 3",
           "var n:0..3=0;move up() if(n<3){n+=1;};goal n==3;",
           "goal n ==\n  3\nmove up\nif n < 3\n  and true\n{\n\xc2\xa0\xc2\xa0n = n\n    + "
           "1\n}\nvar n: 0..3 = 0",
           "param goal = 3\nvar count: 0..goal = 0\nmove zähle if count < goal { count += 1 "
           "}\ngoal count == goal",
       }) {
    INFO(text);
    CHECK(optimum(*rules_of(text)) == 3);
  }
}

TEST_CASE("parameters take values of their default's shape", "[rules]") {
  const auto read = [](const std::string& declaration, const std::string& value) {
    const std::string text =
        "enum Bank { near, far }\nparam p" + declaration + "\nshow { say p }\ngoal true";
    return rules_of(text, {{"p", value}})->starts().at(0)->text();
  };
  CHECK(read(" = 3", " -4") == "-4");
  CHECK(read(" = true", "False") == "false");
  CHECK(read(" = near", "far") == "far");
  for (const char* list : {"7,11", "7, 11", "7 11", "[7, 11]"})
    CHECK(read(" = [1]", list) == "[7, 11]");
  CHECK(read(" = [1, 2]", "7") == "[7]");
  CHECK(read(" = [1, 2]", "[]") == "[]");
  for (const char* grid : {"1,2/3", "[[1, 2], [3]]", "[1,2],[3]"})
    CHECK(read(" = [[0]]", grid) == "[[1, 2], [3]]");
  for (const auto& [declaration, value] : Settings{{" = 3", "3,4"},
                                                   {" = 3", "x"},
                                                   {": 1..5 = 3", "6"},
                                                   {" = near", "1"},
                                                   {" = true", "2"},
                                                   {" = [1]", "1,[2]"},
                                                   {" = [[1]]", "[[1"}}) {
    CHECK_THROWS_AS(read(declaration, value), Error);
  }
}

TEST_CASE("a mistake is shown with its line, its column and a caret", "[rules]") {
  CHECK(
      error_of([] { return rules_of("var level: 0..3 = 0\ngoal levle == 3\n"); }) ==
      "t.rules:2:6: unknown name 'levle'; did you mean 'level'?\n  goal levle == 3\n       ^^^^^");

  const std::vector<std::array<std::string, 3>> mistakes{
      {"move m if n = 1 {}", "3:13", "'==' compares"},
      {"move m if n > 0 && n < 2 {}", "3:17", "write 'and'"},
      {"move m { n = 1 n = 2 }", "3:16", "the end of the line"},
      {"move m { n = 1", "4:1", "a statement or '}'"},
      {"var k: 0..3 =", "3:14", "expected a value"},
      {"mvoe m {}", "3:1", "did you mean 'move'?"},
      {"move m { say \"oops }", "3:21", "the closing"},
      {"var n: bool = true", "3:5", "already declared on line 1"},
      {"const a = b; const b = 1", "3:11", "before its declaration"},
      {"move m if n {}", "3:11", "expected true or false"},
      {"move m if false { n = e1 }", "3:23", "a value of 'E'"},
      {"move m if false { at[0] = 1 }", "3:22", "expected a value of 'E'"},
      {"move m { at = 1 }", "3:10", "is an array"},
      {"move m(i in 0..1) { i = 1 }", "3:21", "cannot be changed"},
      {"show { n = 1 }", "3:8", "cannot change the state"},
      {"def f(x) = g(x); def g(x) = f(x)", "3:29", "no recursion"},
      {"def f(x) = x; require f(1, 2) == 1", "3:23", "takes 1 argument"},
      {"move m(i in 0..n) {}", "3:16", "part of the state"},
      {"move m { for i in 0..n {} }", "3:22", "cannot depend on the state"},
      {"var k: 3..1 = 3", "3:8", "empty"},
      {"var k: 0..3 = 4", "3:5", "would be 4"},
      {"const c = 9223372036854775807", "3:11", "overflow"},
      {"const c = 4000000000 * 4000000000", "3:22", "overflow"},
      {"require n > 0", "3:9", "the start breaks this requirement: n=0 at=[0,0]"},
      // In the search:
      {"move up { n += 2 }", "3:11",
       "would be 4, outside its range 0..3, in move up from the state n=2"},
      {"move m(i in 1..1) { n = 5; n = 1 }", "3:21", "in move m(1) from the state n=0"},
      {"move m if [1, 2][n] > 0 { n += 1 }", "3:18", "the index 2 is outside 0..1"},
      {"move m if 1 / n > 0 {}", "3:13", "division by zero"},
      {"move m cost n - 1 {}", "3:13", "the cost is -1"},
      {"move m if n * 4611686018427387903 >= 0 { n = 2 }", "3:13", "overflow"},
      {"move m { n = 1 }; require 1 % (1 - n) == 0", "3:29", "after move m to the state n=1"},
      {"goal 1 / n == 5", "3:8", "division by zero, in the state n=0"},
      // Beyond the limits:
      {"var a[i in 0..1000000000]: bool = false", "3:5", "the state is too large"},
      {"move m(i in 0..1000000000) {}", "3:8", "steps to expand"},
      {"const c = len(subsets(0..100000000, 3))", "3:15", "steps to expand"},
      {"const c = " + repeated("(", 5000), "3:211", "nest more than"},
      {"const c = " + repeated("-", 5000), "3:211", "nest more than"},
      {"move m " + repeated("{ if true ", 5000), "3:", "nest more than"},
      {"const c = " + repeated("[", 17) + repeated("]", 17), "3:11", "dimensions"},
  };
  for (const auto& mistake : mistakes) {
    const std::string text = "var n: 0..3 = 0\nenum E { e1, e2 }; var at[e in E]: 0..1 = 0\n" +
                             mistake[0] + "\ngoal n == 3\n";
    check_error(error_of([&] { return rules_of(text); }), "t.rules:" + mistake[1], mistake[2]);
  }
}

TEST_CASE("long expressions are fine, and deep calls are refused", "[rules]") {
  CHECK(optimum(*rules_of("goal 0" + repeated(" + 1", 5000) + " == 5000")) == 0);
  CHECK(optimum(*rules_of("var n: 0..9 = 0\nmove m if n < 9 { n += 1 }\ngoal count(i in 0..5000: i "
                          "% 10 < n) == 1001")) == 2);
  std::string chain = "def f0 = true\n";
  for (int i = 1; i <= 2000; ++i)
    chain += "def f" + std::to_string(i) + " = f" + std::to_string(i - 1) + "\n";
  check_error(error_of([&] { return rules_of(chain + "goal f2000"); }),
              "t.rules:", "nest more than");
}

TEST_CASE("PSVN rules mean what its manual says", "[rules][psvn]") {
  const auto moves = [](const std::string& rules, const std::string& start) {
    return first_moves(
        psvn_of("Domain colour 3 red Green blue\n3 colour 3N 3n ; types\n" + rules + "\ngoal - - -",
                start));
  };
  CHECK(moves("- x\xc2\xa0Y => - y X", "red 1 3") == Words{"rule_1>red 3 1"});
  CHECK(moves("- X X => BLUE - - label same", "red 2 2") == Words{"same>blue 2 2"});
  CHECK(moves("- X X => blue - -", "red 1 2").empty());
  CHECK(moves("*blue 1 - => *green\n - - # not tested\n", "RED 1 2") == Words{"rule_1>Green 1 2"});
  CHECK(moves("- - - => - Z Z LABEL any", "red 1 2") ==
        Words{"any(1)>red 1 1", "any(2)>red 2 2", "any(3)>red 3 3"});
  // A starred variable binds nothing, and neither does one of another domain.
  CHECK(moves("- *X - => - - X", "red 1 2").size() == 3);
  CHECK(moves("X - - => - X -", "red 1 2").size() == 3);
  // What is not a value of the domain is a variable.
  CHECK(moves("- 0 - => - - 0", "red 3 1") == Words{"rule_1>red 3 3"});

  const std::string costly =
      "1 4\n0 => 3 COST 5\nGOAL 3\n0 => 1 COST 0\n1 => 2 LABEL a COST 3\nGOAL 2\n";
  CHECK(optimum(*psvn_of(costly, "0")) == 3);
  const Instances several = psvn_instances(costly, "# starts\n1\n\n3\r\n7\r");
  REQUIRE(several.size() == 3);
  CHECK(optimum(*several[1].make()) == 0);
  check_error(error_of(several[2].make), "input:5:1", "goes from 0 to 3");
}

TEST_CASE("PSVN gives the layers of the C++ twin, starting from its goal", "[rules][psvn]") {
  const Scratch folder;
  const std::string file = folder.write("six.psvn", R"(6  6 6 6 6 6 6
      A B - - - - => B A - - - -   A B C - - - => C B A - - -   A B C D - - => D C B A - -
      A B C D E - => E D C B A -   A B C D E F => F E D C B A   GOAL 0 1 2 3 4 5)");
  CHECK(run({"explore", file, "--format", "json"}).field("/layers") == "[1,5,20,79,199,281,133,2]");
  CHECK(run({"verify", file, "--board", "1 0 2 3 4 5", "--moves", "RULE_1"}).exit == 0);
}

TEST_CASE("PSVN flags are merged only where exactly one is always set", "[rules][psvn]") {
  const std::string ring =
      "4 2 2 2 5\n1 *0 - - => 0 1 - -\n0 1 - X => 0 0 1 X\n- - 1 - => 1 - 0 3\nGOAL 1 0 0 3\n";
  const auto bits = [](const ModelPtr& model) { return model->space().traits().key_bits; };
  CHECK(bits(psvn_of(ring, "0 1 0 4")) == 5);
  CHECK(first_moves(psvn_of(ring, "0 1 0 4")) == Words{"rule_2>0 0 1 4"});
  CHECK(layers(psvn_of(ring, "0 1 0 4")) == Layers{1, 1, 1, 1, 1});
  CHECK(optimum(*psvn_of(ring, "0 1 0 4")) == 2);
  CHECK(first_moves(psvn_of(ring, "1 1 0 4")) == Words{"rule_1>0 1 0 4"});
  for (const char* spoiler : {"- - - - => 1 - - -", "1 - - - => 0 - - -", "X - - - => - X - -",
                              "1 - - - => 0 1 1 -", "*1 - - - => 0 1 - -"}) {
    CHECK(bits(psvn_of(ring + spoiler, "0 1 0 4")) == 6);
  }
}

TEST_CASE("a mistake in PSVN names its place", "[rules][psvn]") {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"two 2 2", "1:1", "the number of state variables"},
      {"999999999 2", "1:1", "from 1 to 65536"},
      {"DOMAIN d 999999999 a b", "1:23", "value 3 of 999999999"},
      {"DOMAIN d 2 a A", "1:14", "2 different values"},
      {"DOMAIN 7N 2 a b", "1:8", "not a size"},
      {"DOMAIN tile 2 a b\n2 tile tyle", "2:8", "did you mean 'tile'?"},
      {"2 2 2\n0 => 1 1", "2:3", "value 2 of 2"},
      {"2 2 2\n0 0 0 => 1 1", "2:5", "'=>' after 2 values"},
      {"2 2 2\n0 0 => 1 LABEL a", "2:10", "value 2 of 2"},
      {"2 2 2\n0 0 => 1 1 COST -1", "2:17", "a cost"},
      {"2 2 2\n0 0 => 1 1 COST 1 LABEL a", "2:19", "before COST"},
      {"2 999 999\n- - => X Y", "2:10", "more than 250000 moves"},
      {"2 2 2\n0 0 => 1 1", "2:", "no goal"},
  };
  for (const auto& mistake : mistakes) {
    check_error(error_of([&] { return psvn_of(mistake[0], "0 0"); }), "t.psvn:" + mistake[1],
                mistake[2]);
  }
  check_error(error_of([] { return psvn_of("2 2 2 GOAL 0 0", "0 0 1"); }), "input:1",
              "2 values, not 3");
}

}  // namespace fewest::test
