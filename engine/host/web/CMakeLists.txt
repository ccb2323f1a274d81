include(${PROJECT_SOURCE_DIR}/cmake/TandemWeb.cmake)

tandem_module(web USES room render SOURCES src/session.cpp)

if(TANDEM_TESTS)
  # Only WebAssembly runs these. Compiled natively too, they come before the linter.
  add_library(tandem_web_exports OBJECT wasm/client.cpp wasm/runtime.cpp wasm/solo.cpp)
  target_compile_options(tandem_web_exports PRIVATE ${TANDEM_WARNINGS})
  target_link_libraries(tandem_web_exports PRIVATE tandem::web)
endif()

tandem_test(web LIBRARIES tandem::web SOURCES tests/hosted_view_test.cpp)
