add_executable(server_fixture fixture.cpp)
set_target_properties(server_fixture PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_options(server_fixture PRIVATE ${TANDEM_WARNINGS} -O1)
target_link_libraries(server_fixture PRIVATE tandem::server tandem::postgresql tandem::webrtc)
_tandem_add_files(server_fixture test_pages
  ${CMAKE_CURRENT_SOURCE_DIR}/pages/index.html ${CMAKE_CURRENT_SOURCE_DIR}/pages/empty.wasm
  ${CMAKE_CURRENT_SOURCE_DIR}/pages/world.html ${CMAKE_CURRENT_SOURCE_DIR}/pages/inspector.html)

tandem_test(server UNOPTIMISED LIBRARIES tandem::server tandem_net_private
  nlohmann_json::nlohmann_json tandem::schema_json SQLite::SQLite3 SOURCES
  http_test.cpp websocket_test.cpp serve_test.cpp usage_test.cpp watchers_test.cpp
  continuity_test.cpp lobby_test.cpp room_code_test.cpp world_test.cpp store_test.cpp login_test.cpp
  admin_test.cpp limits_test.cpp moderation_test.cpp recording_test.cpp threads_test.cpp
  camping.cpp process.cpp raw_client.cpp)
target_include_directories(server_test PRIVATE ../src ../../../store/format/tests)
target_compile_definitions(server_test PRIVATE
  FIXTURE_PROGRAM="$<TARGET_FILE:server_fixture>" FIXTURE_PAGES="${CMAKE_CURRENT_SOURCE_DIR}/pages"
  FIXTURE_SAVES="${CMAKE_CURRENT_SOURCE_DIR}/saves"
  FIXTURE_REPLAY="${PROJECT_SOURCE_DIR}/tests/explain/fixtures/version1.replay")
add_dependencies(server_test server_fixture)
