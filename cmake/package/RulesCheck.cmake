# Keeps rendering, input, audio and the operating system out of a game's rules.
# Nor may they call the C library's transcendental functions, which differ between machines.
# The build runs this same file as a script, with HEADER and STAMP set, or LIBRARY and NM.

# _tandem_check_rules(TARGET HEADER)
# TARGET does not build unless HEADER, and each file of the game that it reaches, includes only the
# game's own files, the rules' API and standard headers that are pure.
function(_tandem_check_rules target header)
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
  # Reading the source finds the line of most calls. The linker's symbols find the rest.
  get_target_property(type ${target} TYPE)
  if(type STREQUAL STATIC_LIBRARY)
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:${target}> -DNM=${CMAKE_NM}
              -DHEADER=${header} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
  endif()
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  return()
endif()
cmake_minimum_required(VERSION 3.25)

# Each function, and what to call in its place.
set(use_sin "maths::sin")
set(use_cos "maths::cos")
set(use_sincos "maths::sin and maths::cos")
set(use_tan "maths::sin(x) / maths::cos(x)")
set(use_asin "maths::atan2(x, maths::sqrt(1 - x * x))")
set(use_acos "maths::atan2(maths::sqrt(1 - x * x), x)")
set(use_atan "maths::atan2(x, 1)")
set(use_atan2 "maths::atan2")
set(use_exp "maths::exp")
set(use_exp2 "maths::pow(2, x)")
set(use_expm1 "maths::exp(x) - 1")
set(use_log "maths::log")
set(use_log2 "maths::log(x) / maths::log(2)")
set(use_log10 "maths::log(x) / maths::log(10)")
set(use_log1p "maths::log(1 + x)")
set(use_pow "maths::pow")
set(use_cbrt "maths::pow(x, 1.0 / 3)")
set(use_hypot "maths::sqrt(x * x + y * y)")
set(functions sincos sin cos tan asin acos atan2 atan exp2 expm1 exp log2 log10 log1p log pow cbrt hypot)
foreach(function sinh cosh tanh asinh acosh atanh erfc erf lgamma tgamma)
  set(use_${function} "a formula of maths::exp and maths::log")
  list(APPEND functions ${function})
endforeach()
list(JOIN functions "|" any_function)

function(refuse_call place function)
  message(NOTICE "${place}: error: rules cannot call the C library's ${function}, whose results "
                 "differ between machines: use ${use_${function}}")
endfunction()

if(DEFINED LIBRARY)
  execute_process(COMMAND ${NM} --undefined-only ${LIBRARY} OUTPUT_VARIABLE symbols
    COMMAND_ERROR_IS_FATAL ANY)
  if(symbols MATCHES " U (${any_function})[fl]?\n")
    refuse_call(${HEADER} ${CMAKE_MATCH_1})
    message(FATAL_ERROR "The call is in that file, or in one that it includes.")
  endif()
  return()
endif()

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
    string(REGEX REPLACE "//.*" "" code "${line}")
    if(code MATCHES "std::(${any_function})[fl]? *\\(")
      refuse_call(${file}:${number} ${CMAKE_MATCH_1})
      set(called TRUE)
    endif()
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
                     "the same on every machine, so move that code to the view, or to an OUTSIDE")
      set(refused TRUE)
    endif()
  endforeach()
endwhile()

if(called)
  message(FATAL_ERROR "tandem::maths gives the same bits everywhere.")
endif()
if(refused)
  list(JOIN allowed "> <" allowed)
  message(FATAL_ERROR "Rules may include the game's own files, by a \"relative path\", and <${allowed}>.")
endif()

list(TRANSFORM seen REPLACE " " "\\\\ ")
list(JOIN seen " " seen)
string(REPLACE " " "\\ " output ${STAMP})
file(WRITE ${STAMP}.d "${output}: ${seen}\n")
file(TOUCH ${STAMP})
