# A user's project: it takes fewest from an installed package, or from the git URL in FEWEST_URL.
cmake_minimum_required(VERSION 3.25)
project(countdown LANGUAGES CXX)

if(FEWEST_URL)
  include(FetchContent)
  FetchContent_Declare(fewest GIT_REPOSITORY ${FEWEST_URL} GIT_TAG ${FEWEST_TAG})
  FetchContent_MakeAvailable(fewest)
else()
  find_package(fewest 0.1 REQUIRED)
endif()

add_executable(countdown library_call.cpp)
target_link_libraries(countdown PRIVATE fewest::fewest)

# Both targets go into a shared library, which here brings even `main`.
add_library(game SHARED load.cpp)
target_link_libraries(game PRIVATE fewest::puzzles)
target_link_options(game PRIVATE LINKER:--no-undefined)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(play ${CMAKE_BINARY_DIR}/empty.cpp)
target_link_libraries(play PRIVATE game)
