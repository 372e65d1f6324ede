// The hashed tables, against the standard library's.
#include "solver/search/open_list.hpp"
#include "solver/visited/tables/key_filter.hpp"
#include "solver/visited/tables/key_set.hpp"
#include "tests/support.hpp"

#include <map>
#include <random>

namespace fewest::test {
namespace {

KeyList random_keys(std::mt19937_64& random, std::size_t count, std::size_t words, Word below) {
  KeyList keys(count * words);
  for (Word& word : keys) word = random() % (words == 1 ? below : 20);
  return keys;
}

TEST_CASE("sets, indices and filters agree with std::map, in every width and size") {
  std::mt19937_64 random(1);
  for (const std::size_t words : {1, 2, 3}) {
    for (const Word dense_size : {Word{0}, Word{words == 1 ? 20'000U : 0U}}) {
      KeySet set(words, dense_size / 2);
      KeyIndex index(words, dense_size);
      std::map<std::vector<Word>, Id> plain;
      Buffer<Id> ids;
      for (std::size_t count = 1; count < 3000; count += count / 2 + 1) {
        const KeyList list = random_keys(random, count, words, 20'000);
        const Keys keys = list.keys(words);
        const std::size_t known = plain.size();
        KeyList old, others, fresh;
        const KeyFilter filter(index.keys());
        filter.pick(keys, old);
        filter.drop(keys, others);
        const auto is_new = [&](std::size_t i) { return !plain.contains({keys[i], keys[i + 1]}); };
        std::size_t new_ones = 0;
        for (std::size_t i = 0; i < count; ++i) new_ones += is_new(i) ? 1 : 0;
        REQUIRE(others.size() == new_ones * words);
        REQUIRE(old.empty() == (new_ones == count));

        set.insert(keys, fresh);
        index.insert(keys, ids);
        std::size_t wrong = 0;
        for (std::size_t i = 0; i < count; ++i) {
          const auto number = static_cast<Id>(plain.size());
          wrong +=
              plain.try_emplace({keys[i], keys[i + 1]}, number).first->second != ids[i] ? 1 : 0;
        }
        REQUIRE(wrong == 0);
        REQUIRE(fresh.size() == (plain.size() - known) * words);
      }
    }
  }
}

TEST_CASE("an index finds every key again once it has outgrown the cache") {
  for (const std::size_t words : {1, 4}) {
    std::mt19937_64 random(words);
    KeyList list(300'000 * words);
    for (Word& word : list) word = random();
    const Keys all = list.keys(words);
    KeyIndex index(words);
    Buffer<Id> ids;
    for (std::size_t first = 0; first < 200'000; first += 1000)
      index.insert(all.slice(first, 1000), ids);
    index.find(all, ids);
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < all.count; ++i)
      wrong += ids[i] != (i < 200'000 ? i : no_id) ? 1 : 0;
    CHECK(wrong == 0);
  }
}

TEST_CASE("the open list gives priorities in order") {
  std::mt19937_64 random(2);
  OpenList open;
  std::vector<Cost> priorities{0};
  std::vector<Cost> taken;
  open.push(0, 0);
  while (open.has_least() || open.advance()) {
    taken.push_back(priorities[open.pop()]);
    for (int i = 0; i < 2 && priorities.size() < 2000; ++i) {
      priorities.push_back(open.least() + static_cast<Cost>(random() >> (20 + random() % 44)));
      open.push(priorities.back(), static_cast<Id>(priorities.size() - 1));
    }
  }
  std::ranges::sort(priorities);
  CHECK(taken == priorities);
}

}  // namespace
}  // namespace fewest::test
