tandem_module(server USES net rig store_format SOURCES
  src/lobby/bouncer.cpp src/lobby/delayed_connection.cpp src/lobby/errands.cpp
  src/lobby/foreman.cpp src/lobby/hindsight.cpp
  src/lobby/hosted_room.cpp src/lobby/lobby.cpp src/lobby/room_code.cpp src/lobby/usher.cpp
  src/lobby/watchers.cpp
  src/cli/bots.cpp src/cli/socket_bot.cpp)

# For the other hosts and the tests, which use more than what is in include/.
add_library(tandem_server_private INTERFACE)
target_include_directories(tandem_server_private INTERFACE src)
target_link_libraries(tandem_server_private INTERFACE tandem_net_private)

# All that no tick runs.
add_library(tandem_server_cold OBJECT EXCLUDE_FROM_ALL
  src/cli/command_line.cpp # The slowest to compile go first.
  src/admin/admin.cpp src/admin/inspector.cpp src/admin/metrics.cpp src/admin/moderation.cpp
  src/admin/recordings.cpp src/admin/room_json.cpp src/admin/sanctions.cpp
  src/admin/token.cpp src/admin/world_json.cpp
  src/cli/causes.cpp src/cli/replay.cpp src/cli/screen.cpp src/cli/serve.cpp
  src/cli/sim.cpp src/cli/store.cpp src/cli/storm.cpp
  src/identity/identify.cpp src/identity/login_service.cpp
  src/store/data_folder.cpp src/store/inbox.cpp src/store/shared_database.cpp
  src/store/sqlite_store.cpp src/store/storage.cpp src/store/thread_database.cpp
  src/config.cpp src/config_keys.cpp src/embed.cpp src/files.cpp src/network.cpp src/program.cpp
  src/reports.cpp src/routes.cpp src/service.cpp)
tandem_compile_as_ours(tandem_server_cold)
set_target_properties(tandem_server_cold PROPERTIES UNITY_BUILD_BATCH_SIZE 17)
target_compile_options(tandem_server_cold PRIVATE ${TANDEM_COLD})
set_source_files_properties(src/cli/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_include_directories(tandem_server_cold PRIVATE include)
target_include_directories(tandem_server_cold SYSTEM PRIVATE ${TANDEM_JWT_HEADERS})
set(libraries tandem::schema_json tandem_found::prometheus-cpp-core SQLite::SQLite3 Threads::Threads
  tomlplusplus::tomlplusplus)
target_link_libraries(tandem_server_cold PRIVATE
  tandem::net tandem::rig tandem_server_private CLI11::CLI11 ${libraries})

target_sources(tandem_server PRIVATE $<TARGET_OBJECTS:tandem_server_cold>)
target_link_libraries(tandem_server PRIVATE ${libraries})
tandem_uses_headers(tandem_server PRIVATE tandem_server_private)

if(TANDEM_TESTS)
  add_subdirectory(tests)
endif()
