cmake_minimum_required(VERSION 3.25)
project(Tandem VERSION 0.1.0 LANGUAGES CXX)

option(TANDEM_TESTS "Build Tandem's tests" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/TandemModule.cmake)
include(cmake/TandemGame.cmake)

add_subdirectory(engine)

# A game that adds Tandem as a subdirectory gets only the engine.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_subdirectory(bench/swarm)
add_subdirectory(examples/duel)
add_subdirectory(games/planets)
add_subdirectory(bench/planets)
add_subdirectory(games/towers)
add_subdirectory(bench/towers)
add_subdirectory(games/realm)
add_subdirectory(arcade)

if(TANDEM_TESTS)
  add_subdirectory(tests/browser/gale)
  add_subdirectory(tests/browser/lantern)
  add_subdirectory(tests/compile_errors)
  add_subdirectory(tests/desktop)
  add_subdirectory(tests/determinism)
  add_subdirectory(tests/explain)
  add_subdirectory(tests/netcode)
  add_subdirectory(tests/network)
  add_subdirectory(tests/portals)
  add_subdirectory(tests/structure)
endif()
