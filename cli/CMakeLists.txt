find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt REQUIRED)

fewest_find_static_first(FEWEST_BOOST_PROGRAM_OPTIONS boost_program_options)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|starter)\\.cpp$")
add_library(fewest-commands OBJECT ${sources})
target_link_libraries(fewest-commands PUBLIC fewest-puzzles ${FEWEST_BOOST_PROGRAM_OPTIONS}
                                             ${CMAKE_DL_LIBS})
fewest_precompile(fewest-commands)

# The program carries the headers that it compiles a user's puzzle against.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/solver/include/*.hpp)
fewest_embed(fewest-commands public_headers ${PROJECT_SOURCE_DIR}/solver/include ${headers})
fewest_embed(fewest-commands cpp_starter ${CMAKE_CURRENT_SOURCE_DIR}
             ${CMAKE_CURRENT_SOURCE_DIR}/starter.cpp)

# The scripts are joined in this order.
set(page_files page.html page.css elements.js board.js player.js solution.js layers.js graph.js
               search.js page.js)
list(TRANSFORM page_files PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/draw/page/)
fewest_embed(fewest-commands page_files ${CMAKE_CURRENT_SOURCE_DIR}/draw/page ${page_files})

add_executable(fewest-cli main.cpp)
set_target_properties(fewest-cli PROPERTIES OUTPUT_NAME fewest)
target_link_libraries(fewest-cli PRIVATE fewest-commands fewest-puzzles)

add_custom_target(fewest-programs)
add_dependencies(fewest-programs fewest-cli)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND)
  add_executable(fewest-mpi mpi/main.cpp)
  target_link_libraries(fewest-mpi PRIVATE fewest-commands fewest-puzzles MPI::MPI_CXX)
  add_dependencies(fewest-programs fewest-mpi)
  install(TARGETS fewest-mpi)
endif()

add_custom_command(TARGET fewest-cli POST_BUILD COMMAND fewest-cli manual > fewest.1
                   BYPRODUCTS fewest.1)
install(TARGETS fewest-cli)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fewest.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES fewest.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME fewest)
