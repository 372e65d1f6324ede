#include "tests/puzzles/rules/rule_files.hpp"

namespace fewest::test {
namespace {

/// What each instance's `show` says, or its error.
Words shown(const std::string& inputs, const std::string& said, const std::string& input) {
  const std::string rules = inputs + "\nshow { say \"" + said + "\" }\ngoal true";
  Words all;
  try {
    for (const Instance& instance : instances_in(rules, input)) {
      try {
        all.push_back(instance.make()->starts().at(0)->text());
      } catch (const Error& error) {
        all.emplace_back(error.what());
      }
    }
  } catch (const Error& error) {
    all.emplace_back(error.what());
  }
  return all;
}

TEST_CASE("inputs are read in order, and again for each instance") {
  CHECK(shown("input once cases: number; input n: number; input xs: numbers(n)", "{cases} {xs}",
              "Two cases\n2\n1 7\n3\n4,5\n6.0 # last\n") == Words{"2 [7]", "2 [4, 5, 6]"});
  CHECK(shown("input n: number; const m = n + 1; input xs: numbers(n, m)", "{xs}", "1 5 6 0") ==
        Words{"[[5, 6]]", "[]"});
  CHECK(shown("input a: word; input b: numbers; input c: line; input d: words", "{a}|{b}|{c}|{d}",
              "go 1 2\r\n\r\n two  words \r\nx,é\r\n") == Words{"go|[1, 2]|two  words|[x, é]"});
  CHECK(shown("input rows: number; input g: grid(rows)", "{g} {len(g[1])}",
              "2,,\né#.\n#\n2\na\nb") == Words{"[é#., #  ] 3", "[a, b] 1"});
  CHECK(shown("input l: lines", "{l}", "\nab \nc\n\n\nd\n") == Words{"[ab, c]", "[d]"});
  CHECK(shown("input once: number = 3", "{once}", "") == Words{"3"});
}

TEST_CASE("a grid is the same however it was saved") {
  for (const char* input :
       {"#.\n.#", "\xef\xbb\xbf#.\r\n.#\r\n\r\n", "#.  \n.#  \n", "#,.\n.,#\n,\n", "#\t.\n.\t#"}) {
    CHECK(shown("input g: grid", "{g}", input) == Words{"[#., .#]"});
  }
  CHECK(shown("input g: grid", "{g}", "  \n#.\n  \n") == Words{"[  , #.,   ]"});
  CHECK(shown("input g: grid(3)", "{g}", "#.\n\n.#\n") == Words{"[#.,   , .#]"});
  CHECK(shown("input g: grid(3)", "{g}", "#.\n\n.#\n\n..\n") == Words{"[#., .#, ..]"});
  CHECK(shown("input g: grid", "{g}", "# #\n   \n# #") == Words{"[# #,    , # #]"});
}

TEST_CASE("input that does not fit names its line and its declaration") {
  CHECK(shown("input xs: numbers", "{xs}", "1 2\n3 x\n5") ==
        Words{"[1, 2]", "input:2:3: 'xs' must be a whole number, not 'x'", "[5]"});
  CHECK(shown("input n: number; input xs: numbers(n)", "{xs}", "1 2\n3 4") ==
        Words{"[2]", "input:2:4: the input ends where 'xs' should be, after 1 of 3"});
  check_error(shown("input once n: number", "{n}", "1\n2").at(0), "input:2:1",
              "there is more after");
  check_error(shown("input n: number; input xs: words(n)", "", "-1").at(0), "t.rules:1:34",
              "this size is -1");
  check_error(shown("input n: number; input xs: numbers(n, 0)", "", "99999999999").at(0),
              "t.rules:1", "steps");
  check_error(shown("input g: grid; const p = find(g, '@')", "", "@\n\n.").at(1), "t.rules:1:26",
              "'g' holds no '@', for the instance at input:3");
}

TEST_CASE("instances that differ only in their start share their rules") {
  const std::string rules =
      "input n: number; var x: 0..9 = n; move up if x < 9 { x += 1 }; goal x == ";
  const Instances alike = instances_in(rules + "9", "2 5");
  CHECK(&alike[0].make()->space() == &alike[1].make()->space());
  CHECK(optimum(*alike[1].make()) == 4);
  const Instances apart = instances_in(rules + "next; def next = n + n / 2", "2 5");
  CHECK(optimum(*apart[0].make()) == 1);
  CHECK(optimum(*apart[1].make()) == 2);
}

TEST_CASE("instances share their rules as far as those read the same values") {
  const Instances all = instances_in(
      "input xs: numbers; const last = len(xs) + xs[1]; var x: 0..len(xs) + 3 = xs[0]\n"
      "def is_last(n) = n == last; move up if x < 5 { x += 1 }; goal is_last(x)",
      "0 1\n2 1\n0 2\n0 0 0\n1 1\n");
  std::vector<ModelPtr> models;
  std::vector<Cost> costs;
  for (const Instance& instance : all)
    costs.push_back(optimum(*models.emplace_back(instance.make())));
  CHECK(costs == std::vector<Cost>{3, 1, 4, 3, 2});
  const auto shares = [&](std::size_t i) { return &models[i]->space() == &models[0]->space(); };
  CHECK((shares(1) && !shares(2) && !shares(3) && shares(4)));
}

TEST_CASE("the size of the rules does not grow with the map") {
  std::string map = "@" + std::string(299, '.') + '\n';
  for (int row = 1; row < 300; ++row)
    map += row % 2 == 0 ? std::string(300, '.') + '\n' : std::string(299, '#') + ".\n";
  const ModelPtr model = instances_in(contents_of(project_file("docs/examples/escape.rules")),
                                      map + 'E' + std::string(299, '.'))
                             .at(0)
                             .make();
  CHECK(model->space().traits().key_bits == 16);
  CHECK(optimum(*model) == 3);
}

TEST_CASE("a show that draws a grid is a picture") {
  const ModelPtr keys = model_of("keys-and-doors", {}, "####\n#@a#\n####");
  CHECK(keys->looks().backdrop().at(0, 0) == Ground::wall);
  CHECK(keys->looks().backdrop().at(1, 1) == Ground::floor);
  const Picture pieces = keys->starts().at(0)->picture();
  REQUIRE(pieces.size() == 2);
  CHECK((pieces[0].label == "@" && pieces[1].col == 2));
  CHECK(rules_of("show { say \"##\\n.#\" }; goal true")->looks().backdrop().cols == 2);
  CHECK(rules_of("show { say \"a: 1\\nb: 2\" }; goal true")->looks().backdrop().cells.empty());
}

TEST_CASE("draw makes a picture, and says what is wrong with one") {
  const auto showing = [](const std::string& statements) {
    return rules_of(
        "var draw: 0..3 = 1\nmove up if draw < 3 { draw += 1 }\ngoal draw == 3\nshow { " +
        statements + " }");
  };
  const ModelPtr pond = showing(
      R"(draw water(0, 0, 2, 5); draw disc(1, draw, "green", draw, "frog"); draw text(2, 0, 1, 5, 7))");
  const Backdrop scene = pond->looks().backdrop();
  CHECK((scene.rows == 3 && scene.cols == 5));
  CHECK((scene.at(1, 4) == Ground::water && scene.at(2, 0) == Ground::nothing));
  CHECK(pond->starts()[0]->picture() ==
        Picture{{1, 1, 1, 1, Shape::disc, Colour::green, "1", "frog"},
                {2, 0, 1, 5, Shape::text, Colour::grey, "7"}});
  CHECK(pond->starts()[0]->text() == "draw=1");
  for (const auto& [statement, cause] :
       Settings{{"draw star(0, 0)", "no 'star' to draw"},
                {"draw disc(0, 0)", "then a colour"},
                {"draw wall(0, 0, 1)", "a height and a width"},
                {R"(draw disc(0, 0, "pink"))", "not one of the colours"},
                {R"(draw disc(-1, 0, "red"))", "outside 0..4096"}}) {
    check_error(error_of([&] {
                  ModelPtr model = showing(statement);
                  model->looks().backdrop();
                  return model;
                }),
                "t.rules:4:", cause);
  }
  check_error(error_of([] { return rules_of("move m { draw wall(0, 0) }"); }),
              "t.rules:1:", "only show");
}

}  // namespace
}  // namespace fewest::test
