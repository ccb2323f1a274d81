# Puts files inside an executable. The build runs this same file as a script.

# _tandem_add_files(TARGET FUNCTION file...)
# Adds `EmbeddedFiles tandem::detail::embedded::FUNCTION()` to TARGET. A file is named by
# the last part of its path, unless it is given as PATH|NAME.
function(_tandem_add_files target function)
  list(TRANSFORM ARGN REPLACE "[|].*" "" OUTPUT_VARIABLE paths)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/${function}.cpp)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${source} -DFUNCTION=${function} "-DFILES=${ARGN}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} $<TARGET_NAME_IF_EXISTS:tandem_pages>
            ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/files.cpp.in
    COMMENT "Embedding ${function}"
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  return()
endif()
cmake_minimum_required(VERSION 3.25)

function(quote text variable)
  string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" text "${text}")
  set(${variable} "\"${text}\"" PARENT_SCOPE)
endfunction()

# The assembler reads the file, which takes no time whatever its size.
macro(include_binary file symbol view)
  file(SIZE ${file} size)
  quote(${file} path)
  string(APPEND BINARIES ".globl ${symbol}\n.hidden ${symbol}\n${symbol}: .incbin ${path}\n")
  string(APPEND SYMBOLS "extern \"C\" const char ${symbol}[];\n")
  set(${view} "{${symbol}, ${size}}")
endmacro()

set(COUNT 0)
file(MAKE_DIRECTORY ${SOURCE}.files)
foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  if(file MATCHES "(.*)[|](.*)")
    set(file ${CMAKE_MATCH_1})
    set(name ${CMAKE_MATCH_2})
  endif()
  set(packed ${SOURCE}.files/${COUNT}.gz)
  execute_process(COMMAND gzip --best --no-name INPUT_FILE ${file} OUTPUT_FILE ${packed}
                  COMMAND_ERROR_IS_FATAL ANY)
  include_binary(${file} tandem_${FUNCTION}_${COUNT} content)
  include_binary(${packed} tandem_${FUNCTION}_${COUNT}_gz gzipped)
  file(SHA256 ${file} digest)
  string(SUBSTRING ${digest} 0 20 digest)
  quote(${name} name)
  string(APPEND ENTRIES "      {${name}, ${content}, ${gzipped}, \"${digest}\"},\n")
  math(EXPR COUNT "${COUNT} + 1")
endforeach()
file(REMOVE ${SOURCE})
configure_file(${CMAKE_CURRENT_LIST_DIR}/templates/files.cpp.in ${SOURCE} @ONLY)
