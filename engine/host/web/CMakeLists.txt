include(${PROJECT_SOURCE_DIR}/cmake/TandemWeb.cmake)

add_library(tandem_web INTERFACE)
add_library(tandem::web ALIAS tandem_web)
target_include_directories(tandem_web INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_link_libraries(tandem_web INTERFACE tandem::player)

if(TANDEM_TESTS)
  # Only WebAssembly runs these. Compiled natively too, they come before the linter.
  add_library(tandem_web_exports OBJECT
    wasm/client.cpp wasm/replay.cpp wasm/runtime.cpp wasm/solo.cpp)
  target_compile_options(tandem_web_exports PRIVATE ${TANDEM_WARNINGS})
  target_link_libraries(tandem_web_exports PRIVATE tandem::web)
endif()
