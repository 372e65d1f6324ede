find_package(Catch2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fewest-tests ${sources})
add_dependencies(fewest-tests fewest-cli)
target_link_libraries(fewest-tests PRIVATE fewest-puzzles)
if(Catch2_VERSION VERSION_LESS 3)
  target_link_libraries(fewest-tests PRIVATE Catch2::Catch2)
else()
  target_link_libraries(fewest-tests PRIVATE Catch2::Catch2WithMain)
endif()
target_compile_definitions(fewest-tests PRIVATE FEWEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                FEWEST_PROGRAM="$<TARGET_FILE:fewest-cli>")
# The tests' own code takes longer to optimise than to run.
target_compile_options(fewest-tests PRIVATE -O0)

add_test(NAME tests COMMAND fewest-tests)
