find_package(Boost 1.81 REQUIRED CONFIG)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
fewest_find_static_first(FEWEST_ZSTD zstd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(fewest STATIC ${sources})
add_library(fewest::fewest ALIAS fewest)
set_target_properties(fewest PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(fewest PUBLIC cxx_std_20)
target_compile_options(fewest PRIVATE -fno-semantic-interposition)
# Pairs of pointers that are copied as one vector stall on the stores just before.
set_source_files_properties(bfs/hashed_store.cpp bfs/layers.cpp PROPERTIES
  COMPILE_OPTIONS -fno-tree-slp-vectorize SKIP_PRECOMPILE_HEADERS ON)
if(FEWEST_SANITIZE MATCHES thread)
  target_compile_definitions(fewest PRIVATE FEWEST_PLAIN_THREADS)
endif()
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(fewest PRIVATE -O3)
endif()
target_include_directories(fewest PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(fewest PUBLIC Boost::headers
                      PRIVATE TBB::tbb fmt::fmt $<BUILD_INTERFACE:${FEWEST_ZSTD}>
                              $<INSTALL_INTERFACE:zstd>)
fewest_precompile(fewest)
