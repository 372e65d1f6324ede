find_package(Boost 1.81 REQUIRED CONFIG)
find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)

# The tests' own code takes longer to optimise than to run.
add_library(fewest-process OBJECT process.cpp)
target_compile_options(fewest-process PUBLIC -O0)
target_compile_definitions(fewest-process PRIVATE FEWEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                  FEWEST_PROGRAM="${PROJECT_BINARY_DIR}/fewest")
target_link_libraries(fewest-process PUBLIC fewest::fewest fmt::fmt ${FEWEST_BOOST_JSON})

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(fewest-tests main.cpp support.cpp ${sources})
add_dependencies(fewest-tests fewest-programs)
target_link_libraries(fewest-tests PRIVATE fewest-puzzles fewest-process)
if(Catch2_VERSION VERSION_LESS 3)
  target_link_libraries(fewest-tests PRIVATE Catch2::Catch2)
else()
  target_link_libraries(fewest-tests PRIVATE Catch2::Catch2WithMain)
endif()

function(fewest_add_test name tags)
  add_test(NAME ${name} COMMAND fewest-tests ${tags})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
    "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache;CXX=${CMAKE_CXX_COMPILER}")
endfunction()
fewest_add_test(puzzles "~[search]~[disk]~[plug-in]~[docs]~[mpi]")
foreach(area search disk plug-in docs)
  fewest_add_test(${area} "[${area}]")
endforeach()
if(TARGET fewest-mpi AND NOT FEWEST_SANITIZE)
  fewest_add_test(mpi "[mpi]")
endif()

add_subdirectory(bench EXCLUDE_FROM_ALL)

if(FEWEST_SANITIZE MATCHES fuzzer)
  add_executable(fewest-fuzz fuzz/readers.cpp)
  target_link_libraries(fewest-fuzz PRIVATE fewest-puzzles)
  target_link_options(fewest-fuzz PRIVATE -fsanitize=fuzzer)
endif()
