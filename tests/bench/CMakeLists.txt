# The rivals are built for this very processor; fewest is timed as it ships.
add_executable(fewest-plain plain.cpp plain_files.cpp)
add_executable(fewest-plain-klotski plain_klotski.cpp)
foreach(rival fewest-plain fewest-plain-klotski)
  target_compile_options(${rival} PRIVATE -O3 -march=native)
  target_link_libraries(${rival} PRIVATE Boost::headers)
endforeach()

add_executable(fewest-bench-library library.cpp)
target_link_libraries(fewest-bench-library PRIVATE fewest::fewest)

add_executable(fewest-bench bench.cpp)
target_link_libraries(fewest-bench PRIVATE fewest-process)
add_dependencies(fewest-bench fewest-programs fewest-plain fewest-plain-klotski
                 fewest-bench-library)
