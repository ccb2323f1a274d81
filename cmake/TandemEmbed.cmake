# Puts files inside an executable. The build runs this same file as a script.

# tandem_embed(TARGET FUNCTION file...)
# Adds `tandem::detail::EmbeddedFiles tandem::embedded::FUNCTION()` to TARGET.
function(tandem_embed target function)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/${function}.cpp)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${source} -DFUNCTION=${function} "-DFILES=${ARGN}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/files.cpp.in
    COMMENT "Embedding ${function}"
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  return()
endif()
cmake_minimum_required(VERSION 3.25)

# A string compiles much faster than a list of numbers.
function(read_as_literal file result)
  file(READ ${file} hex HEX)
  file(SIZE ${file} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  set(${result} "{\"${escaped}\", ${size}}" PARENT_SCOPE)
endfunction()

set(ENTRIES "")
list(LENGTH FILES COUNT)
cmake_path(GET SOURCE PARENT_PATH folder)
file(MAKE_DIRECTORY ${folder})
foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  execute_process(COMMAND gzip --best --no-name INPUT_FILE ${file} OUTPUT_FILE ${SOURCE}.gz
                  COMMAND_ERROR_IS_FATAL ANY)
  read_as_literal(${file} content)
  read_as_literal(${SOURCE}.gz gzipped)
  file(SHA256 ${file} digest)
  string(SUBSTRING ${digest} 0 20 digest)
  string(APPEND ENTRIES "      {\"${name}\", ${content}, ${gzipped}, \"${digest}\"},\n")
endforeach()
file(REMOVE ${SOURCE}.gz ${SOURCE})
configure_file(${CMAKE_CURRENT_LIST_DIR}/templates/files.cpp.in ${SOURCE} @ONLY)
