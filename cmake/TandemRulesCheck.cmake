# Keeps rendering, input, audio and the operating system out of a game's rules.
# The build runs this same file as a script, with HEADER and STAMP set.

# tandem_check_rules(TARGET HEADER)
# TARGET does not build unless HEADER, and each file of the game that it reaches, includes only the
# game's own files, the rules' API and standard headers that are pure.
function(tandem_check_rules target header)
  cmake_path(ABSOLUTE_PATH header NORMALIZE)
  string(MD5 id ${header})
  string(SUBSTRING ${id} 0 8 id)
  set(check ${target}_rules_${id})
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${check}.stamp)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DHEADER=${header} -DSTAMP=${stamp} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${header} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPFILE ${stamp}.d
    COMMENT "Checking what the rules of ${target} include"
    VERBATIM)
  add_custom_target(${check} DEPENDS ${stamp})
  add_dependencies(${target} ${check})
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  return()
endif()
cmake_minimum_required(VERSION 3.25)

# Besides I/O, clocks and threads, this leaves out <random> and the unordered containers, whose
# results differ between standard libraries.
set(allowed
    tandem/rules.hpp tandem/server.hpp
    algorithm array bit bitset cassert charconv climits cmath compare concepts cstddef cstdint
    cstring deque functional initializer_list iterator limits list map memory numbers numeric
    optional queue ranges ratio set span stack string string_view tuple type_traits utility variant
    vector)

file(REAL_PATH ${HEADER} pending)
set(seen ${pending})
set(refused FALSE)
while(pending)
  list(POP_FRONT pending file)
  cmake_path(GET file PARENT_PATH folder)
  file(READ ${file} text)
  string(REGEX REPLACE "[][;\\]" " " text "${text}") # They would upset a CMake list.
  string(REPLACE "\n" ";" lines "${text}")

  set(number 0)
  foreach(line IN LISTS lines)
    math(EXPR number "${number} + 1")
    if(NOT line MATCHES "^[ \t]*#[ \t]*include[ \t]*(<[^>]*>|\"[^\"]*\"|[A-Za-z0-9_]+)")
      continue()
    endif()
    set(written ${CMAKE_MATCH_1})
    string(REGEX REPLACE "[<>\"]" "" name ${written})
    if(written MATCHES "^\"" AND EXISTS ${folder}/${name})
      file(REAL_PATH ${folder}/${name} own)
      if(NOT own IN_LIST seen)
        list(APPEND seen ${own})
        list(APPEND pending ${own})
      endif()
    elseif(name STREQUAL written OR NOT name IN_LIST allowed) # A macro could name anything.
      message(NOTICE "${file}:${number}: error: rules cannot include ${written}: they must compute "
                     "the same on every machine, so move that code to the view")
      set(refused TRUE)
    endif()
  endforeach()
endwhile()

if(refused)
  list(JOIN allowed "> <" allowed)
  message(FATAL_ERROR "Rules may include the game's own files, by a \"relative path\", and <${allowed}>.")
endif()

list(TRANSFORM seen REPLACE " " "\\\\ ")
list(JOIN seen " " seen)
string(REPLACE " " "\\ " output ${STAMP})
file(WRITE ${STAMP}.d "${output}: ${seen}\n")
file(TOUCH ${STAMP})
