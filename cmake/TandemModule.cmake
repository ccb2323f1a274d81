# Helpers for the engine's own folders. A game needs none of them.

if(TANDEM_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
endif()

set(TANDEM_WARNINGS -Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# Most of a file's compile time goes on headers and templates that its neighbours share, so a target's
# files are compiled together. No two of them can have the same private name.
option(TANDEM_UNITY "Compile each module's files together" ON)

# tandem_module(NAME [USES module...] SOURCES file...)
# Makes tandem::NAME. Only the headers of the modules in USES, and of what they use, can be found.
function(tandem_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;SOURCES")
  add_library(tandem_${name} STATIC ${arg_SOURCES})
  add_library(tandem::${name} ALIAS tandem_${name})
  target_include_directories(tandem_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
  set_target_properties(tandem_${name} PROPERTIES UNITY_BUILD ${TANDEM_UNITY} UNITY_BUILD_BATCH_SIZE 14)
  target_compile_features(tandem_${name} PUBLIC cxx_std_20)
  target_compile_options(tandem_${name} PRIVATE ${TANDEM_WARNINGS})
  list(TRANSFORM arg_USES PREPEND tandem::)
  target_link_libraries(tandem_${name} PUBLIC ${arg_USES})
endfunction()

# tandem_test(NAME LIBRARIES target... SOURCES file...)
# Makes the GoogleTest program NAME_test, if tests are on.
function(tandem_test name)
  if(NOT TANDEM_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;SOURCES")
  add_executable(${name}_test ${arg_SOURCES})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
    UNITY_BUILD ${TANDEM_UNITY} UNITY_BUILD_BATCH_SIZE 10)
  target_compile_options(${name}_test PRIVATE ${TANDEM_WARNINGS} -O1)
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
  set(source ${CMAKE_BINARY_DIR}/tandem_modules/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "${text}" @ONLY)
  set(${variable} ${source} PARENT_SCOPE)
endfunction()
