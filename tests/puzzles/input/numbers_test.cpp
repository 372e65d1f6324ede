#include "tests/support.hpp"

namespace fewest::test {
namespace {

TEST_CASE("numbers are read however they were saved") {
  for (const char* board :
       {"4 1 2\n5 0 3\n", "\uFEFF4;1;2\r\n\r\n5;_;3 \r\n", "[[4, 1, 2],\n [5, 0, 3]]",
        "My board\n4\t1\t2\n5\t0\t3", "2 3\n4 1 2\n5 0 3\n", "412\n5_3\n",
        "\"4\",\"1\",\"2\"\n\"5\",\"0\",\"3\"\n,,\n", "# a note\n4 1 2\n5 0 3\n"}) {
    INFO(board);
    CHECK(optimum(*model_of("tiles", {}, board)) == 5);
  }
  CHECK(instances_of(find_puzzle("tiles"), {}, "1 1 2 3 0\n2 1 2 0 3\n").size() == 2);
  CHECK(instances_of(find_puzzle("tiles"), {}, "1 2\n3 0\n\n1 2\n0 3\n").size() == 2);
  CHECK(optimum(*model_of("stones", {}, "Stones\r\n5\r\n3,2,2,1,3\r\n5,1")) == 3);
  CHECK(optimum(*model_of("pancake", {}, "3\n1\n2\n")) == 2);

  CHECK(run({"solve", "tiles"}, "0 1 2 3\n4 5 6 7\n8 9 10 11\n12 13 14 14\n")
            .err.starts_with("stdin:4:10: tile 14"));
  CHECK(run({"solve", "tiles"}, "None,7,8\n1,2,3\n4,0,5\n").err.starts_with("stdin:1:1: "));
  CHECK(run({"solve", "pancake"}, "#REF!,1,3\n2,1,3\n").err.starts_with("stdin:1:1: "));
  CHECK(optimum(*model_of("pancake", {}, "3\n3 1 2\n")) == 2);
  CHECK(run({"solve", "tiles"}, "1 2 3\n4 5\n6 7 0\n").err.starts_with("stdin:2:"));
  CHECK(run({"solve", "stones"}, "3\n1 1 1\n1 3 9\n").err.starts_with("stdin:3:5: "));
  CHECK(run({"solve", "stones"},
            "\xff\xfe"
            "3")
            .says("UTF-16"));
}

}  // namespace
}  // namespace fewest::test
