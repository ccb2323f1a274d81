tandem_module(postgresql USES server SOURCES
  src/mailbox.cpp src/postgres_connection.cpp src/postgres_store.cpp src/postgresql.cpp)
target_compile_options(tandem_postgresql PRIVATE ${TANDEM_COLD})
target_link_libraries(tandem_postgresql PRIVATE PostgreSQL::PostgreSQL)
tandem_uses_headers(tandem_postgresql PRIVATE tandem_server_private)

if(TANDEM_TESTS)
  # It needs a database, so tests/portals runs it.
  add_executable(postgres_test tests/postgres_test.cpp)
  set_target_properties(postgres_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_compile_options(postgres_test PRIVATE ${TANDEM_WARNINGS} -O0)
  target_include_directories(postgres_test PRIVATE src ../../store/format/tests)
  target_compile_definitions(postgres_test PRIVATE
    FIXTURE_SAVES="${CMAKE_CURRENT_SOURCE_DIR}/tests/saves")
  target_link_libraries(postgres_test PRIVATE
    tandem::postgresql tandem_server_private PostgreSQL::PostgreSQL GTest::gtest_main GTest::gmock)
endif()
