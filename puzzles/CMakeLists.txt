find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(pegtl 3.2 REQUIRED CONFIG)
fewest_find_static_first(FEWEST_PNG png)
fewest_find_static_first(FEWEST_ZLIB z)
fewest_find_static_first(FEWEST_BOOST_JSON boost_json)
fewest_find_static_first(FEWEST_BOOST_GRAPH boost_graph)
fewest_find_static_first(FEWEST_EXPAT expat)

# An object library, since an archive would drop the puzzles: nothing refers to them by name.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(fewest-puzzles OBJECT ${sources})
target_compile_definitions(fewest-puzzles PRIVATE FEWEST_BUILT_IN)
target_link_libraries(fewest-puzzles
  PUBLIC fewest::fewest fmt::fmt ${FEWEST_BOOST_GRAPH} ${FEWEST_BOOST_JSON} ${FEWEST_EXPAT}
         ${FEWEST_PNG} ${FEWEST_ZLIB}
  PRIVATE taocpp::pegtl)
fewest_precompile(fewest-puzzles)

file(GLOB rule_files CONFIGURE_DEPENDS *.rules)
fewest_embed(fewest-puzzles bundled_rules ${CMAKE_CURRENT_SOURCE_DIR} ${rule_files})
fewest_embed(fewest-puzzles starter_rules ${CMAKE_CURRENT_SOURCE_DIR}/rules
             ${CMAKE_CURRENT_SOURCE_DIR}/rules/starter.rules)
