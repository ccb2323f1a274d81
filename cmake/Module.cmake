# Helpers for the engine's own folders. A game needs none of them.

if(TANDEM_TESTS)
  enable_testing()
  _tandem_find(libgtest-dev GTest)
  _tandem_report_missing("Testing")
  include(GoogleTest)
endif()

set(TANDEM_WARNINGS -Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# Most of a file's compile time goes on headers and templates that its neighbours share, so a target's
# files are compiled together. No two of them can have the same private name.
option(TANDEM_UNITY "Compile each module's files together" ON)

# tandem_module(NAME [USES module...] [SOURCES file...])
# Makes tandem::NAME. Only the headers of the modules in USES, and of what they use, can be found.
function(tandem_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;SOURCES")
  if(arg_SOURCES)
    set(scope PUBLIC)
    add_library(tandem_${name} STATIC ${arg_SOURCES})
    tandem_compile_as_ours(tandem_${name})
    # A project that builds Tandem within itself gets only what it links.
    if(NOT TANDEM_INSTALL)
      set_target_properties(tandem_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
  else()
    set(scope INTERFACE)
    add_library(tandem_${name} INTERFACE)
  endif()
  add_library(tandem::${name} ALIAS tandem_${name})
  set_target_properties(tandem_${name} PROPERTIES EXPORT_NAME ${name})
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(tandem_${name} PROPERTIES SYSTEM ON)
  endif()
  set_property(GLOBAL APPEND PROPERTY TANDEM_MODULES tandem_${name})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(tandem_${name} ${scope}
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
  target_compile_features(tandem_${name} ${scope} cxx_std_20)
  list(TRANSFORM arg_USES PREPEND tandem::)
  target_link_libraries(tandem_${name} ${scope} ${arg_USES})
endfunction()

function(tandem_compile_as_ours target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${TANDEM_UNITY} UNITY_BUILD_BATCH_SIZE 14 CXX_SCAN_FOR_MODULES OFF)
  target_compile_options(${target} PRIVATE ${TANDEM_WARNINGS})
endfunction()

# tandem_uses_headers(TARGET PRIVATE|PUBLIC library...)
# For libraries that are all headers, which a user of the installed engine need not have.
function(tandem_uses_headers target scope)
  list(TRANSFORM ARGN REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  target_link_libraries(${target} ${scope} ${ARGN})
endfunction()

# For code that is never hot, which compiles much faster so.
set(TANDEM_COLD $<$<CONFIG:Release,RelWithDebInfo>:-O1>)

# tandem_test(NAME [UNOPTIMISED] LIBRARIES target... SOURCES file...)
# Makes the GoogleTest program NAME_test, if tests are on. UNOPTIMISED is for tests that take less
# time to run than to optimise.
function(tandem_test name)
  if(NOT TANDEM_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "UNOPTIMISED" "" "LIBRARIES;SOURCES")
  add_executable(${name}_test ${arg_SOURCES})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
    UNITY_BUILD ${TANDEM_UNITY} UNITY_BUILD_BATCH_SIZE 10)
  set(level -O1)
  if(arg_UNOPTIMISED)
    set(level -O0)
  endif()
  target_compile_options(${name}_test PRIVATE ${TANDEM_WARNINGS} ${level})
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gtest_main GTest::gmock)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST)
endfunction()

# tandem_module_as_one_source(NAME VARIABLE)
# Sets the variable to a source that includes all of the module's, for another compiler.
function(tandem_module_as_one_source name variable)
  get_property(folder TARGET tandem::${name} PROPERTY SOURCE_DIR)
  get_property(sources TARGET tandem::${name} PROPERTY SOURCES)
  list(TRANSFORM sources REPLACE ".+" "#include \"${folder}/\\0\"\n")
  list(JOIN sources "" text)
  set(source ${PROJECT_BINARY_DIR}/tandem_modules/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "${text}" @ONLY)
  set(${variable} ${source} PARENT_SCOPE)
endfunction()
