cmake_minimum_required(VERSION 3.25)
project(Tandem VERSION 0.1.0 LANGUAGES CXX)

option(TANDEM_TESTS "Build Tandem's tests" OFF)

set(TANDEM_SANITIZE "" CACHE STRING "What to build with, such as address,undefined or thread")

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(TANDEM_SANITIZE)
  add_compile_options(-fsanitize=${TANDEM_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS TANDEM_SANITIZED)
  add_link_options(-fsanitize=${TANDEM_SANITIZE})
endif()

include(cmake/TandemModule.cmake)
include(cmake/TandemGame.cmake)

add_subdirectory(engine)

# A game that adds Tandem as a subdirectory gets only the engine.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_subdirectory(examples/duel)
add_subdirectory(games/planets)
add_subdirectory(games/towers)
add_subdirectory(games/realm)
add_subdirectory(arcade)
add_subdirectory(fuzz EXCLUDE_FROM_ALL)
if(NOT TANDEM_SANITIZE)
  add_subdirectory(bench/planets)
  add_subdirectory(bench/swarm)
  add_subdirectory(bench/speed)
  add_subdirectory(bench/towers)
  add_subdirectory(bench/tumble)
endif()

if(TANDEM_TESTS)
  add_subdirectory(tests/explain)
  add_subdirectory(tests/netcode)
  add_subdirectory(tests/portals)
  add_subdirectory(tests/storm)
endif()
# These test other toolchains, or need the pages or the desktop client.
if(TANDEM_TESTS AND NOT TANDEM_SANITIZE)
  add_subdirectory(tests/browser/gale)
  add_subdirectory(tests/browser/lantern)
  add_subdirectory(tests/compile_errors)
  add_subdirectory(tests/desktop)
  add_subdirectory(tests/determinism)
  add_subdirectory(tests/network)
  add_subdirectory(tests/protocol)
  add_subdirectory(tests/structure)
endif()

# With sanitizers, optimising these takes longer than all their tests do without it.
if(TANDEM_TESTS AND TANDEM_SANITIZE)
  foreach(target tandem_cluster tandem_net tandem_schema_json tandem_server
      net_test render_test schema_json_test schema_test server_test store_format_test)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
endif()
