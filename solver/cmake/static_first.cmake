# Finds a library as an archive where there is one: each shared library adds to every start, and a
# small puzzle takes less time to solve than the program takes to load.
function(fewest_find_static_first variable name)
  find_library(${variable} NAMES lib${name}.a ${name} REQUIRED)
endfunction()
