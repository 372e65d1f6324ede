# fewest_embed(TARGET NAME BASE_DIR FILE...) builds text files into a target. The target's code
# includes "NAME.inc", which holds one `{"path below BASE_DIR", "contents"},` for each file.
if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${file} contents)
    file(RELATIVE_PATH name ${base} ${file})
    string(APPEND entries "{\"${name}\", R\"embedded(${contents})embedded\"},\n")
  endforeach()
  file(WRITE ${output} "${entries}")
  return()
endif()

function(fewest_embed target name base)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -Doutput=${output} -Dbase=${base} "-Dfiles=${ARGN}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
