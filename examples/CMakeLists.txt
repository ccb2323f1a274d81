# Builds the examples with Tandem's tests. Each is also a project that can be copied out.
set(CMAKE_CXX_FLAGS_RELEASE -O1)
add_compile_options(${TANDEM_WARNINGS})

add_subdirectory(../starter/game starter)
add_subdirectory(crates)
add_subdirectory(eights)
add_subdirectory(embedding)
add_subdirectory(hockey)
add_subdirectory(pixi)
add_subdirectory(sdl)
add_subdirectory(tutorial)

add_test(NAME examples.pixi_types
  COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/tsc -p ${CMAKE_CURRENT_BINARY_DIR}/pixi)
