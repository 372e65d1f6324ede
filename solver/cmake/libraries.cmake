# fewest_link(TARGET NAME...) links a target to system libraries. A user's code gets the shared
# ones, since an archive may not fit into a shared library of theirs. Our own programs get archives
# where there are any: each shared library adds to every start, and a small puzzle takes less time
# to solve than the program takes to load.
function(fewest_link target)
  foreach(name IN LISTS ARGN)
    find_library(FEWEST_SHARED_${name} NAMES ${name} REQUIRED)
    find_library(FEWEST_STATIC_${name} NAMES lib${name}.a ${name} REQUIRED)
    set(is_ours $<BOOL:$<TARGET_PROPERTY:FEWEST_PROGRAM>>)
    target_link_libraries(${target} PRIVATE $<INSTALL_INTERFACE:${name}>
      $<BUILD_INTERFACE:$<IF:${is_ours},${FEWEST_STATIC_${name}},${FEWEST_SHARED_${name}}>>)
  endforeach()
endfunction()
