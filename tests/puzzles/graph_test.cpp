#include "tests/puzzles/boost_distances.hpp"
#include "tests/puzzles/reading_cases.hpp"
#include "tests/support.hpp"

#include <boost/graph/adjacency_list.hpp>

#include <random>

namespace fewest::test {
namespace {

const Settings a_to_c{{"from", "a"}, {"to", "c"}};

std::string graphml(const std::string& direction, const std::string& edges) {
  return "<?xml version='1.0'?>\n<graphml><key id='d' for='edge' attr.name='weight'>"
         "<default>2</default></key>\n<graph edgedefault='" +
         direction + "'>\n" + edges + "</graph></graphml>";
}

TEST_CASE("a weighted graph is read in every form") {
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

TEST_CASE("names, directions and exact weights") {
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

TEST_CASE("bad graphs are refused at their place") {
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

TEST_CASE("the output says how a graph was read, and which nodes are out of reach") {
  CHECK(run({"solve", "graph", "--example"}).says("directed and unweighted"));
  const Run table = run({"explore", "graph", "--example", "--distances", "--format", "json"});
  CHECK(table.field("/distances/7") == "4");
  CHECK(table.field("/distances/1") == "null");
  const Run parallel = run({"solve", "graph", "--board", "a c/a c/c a", "--from", "a", "--to", "c",
                            "--undirected", "--count-solutions", "--format", "json"});
  CHECK(parallel.field("/solutions") == "1");
}

TEST_CASE("every search agrees with Boost.Graph on random graphs") {
  for (unsigned seed = 0; seed < 80; ++seed) {
    std::mt19937 random(seed);
    const bool weighted = seed % 2 == 1;
    const bool undirected = seed % 4 >= 2;
    const std::size_t nodes = 2 + random() % (seed < 72 ? 30 : 1000);
    const std::string prefix = seed % 3 == 0 ? "n" : "";
    Reference graph(nodes);
    std::string text;
    const auto join = [&](std::size_t from, std::size_t to) {
      const std::size_t quarters = random() % 4 == 0 ? 0 : random() % 40 * (seed % 5 == 0 ? 1 : 4);
      const double weight = static_cast<double>(quarters) / 4;
      add_edge(from, to, weight, graph);
      if (undirected) add_edge(to, from, weight, graph);
      text.append(prefix).append(std::to_string(from)).append(" ");
      text.append(prefix).append(std::to_string(to));
      if (weighted)
        text += ' ' + (seed % 5 == 0 ? std::to_string(weight) : std::to_string(quarters / 4));
      text += '\n';
    };
    join(0, 0);
    join(1, 1);
    for (std::size_t edges = random() % (3 * nodes); edges > 0; --edges) {
      const std::size_t from = random() % nodes;
      join(from, random() % nodes);
    }
    Settings settings{{"from", prefix + "0"}, {"to", prefix + "1"}};
    if (undirected) settings.emplace_back("undirected", "");
    CAPTURE(seed, text);
    const ModelPtr model = model_of("graph", settings, text);
    const auto expected = distances(graph, 0, weighted);
    require_every_search_finds(*model, expected[1], false);

    std::vector<double> found(nodes, unreachable);
    enumerate(*model, {}, [&](Keys batch, Cost distance) {
      for (std::size_t i = 0; i < batch.count; ++i) {
        found.at(std::stoul(model->rules().position(batch[i])->name().substr(prefix.size()))) =
            shown(*model, distance);
      }
    });
    REQUIRE(found == expected);
  }
}

}  // namespace
}  // namespace fewest::test
