find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_library(TANDEM_PROMETHEUS prometheus-cpp-core) # Its CMake package would ask for a web server too.
if(NOT TANDEM_PROMETHEUS)
  message(FATAL_ERROR "The server needs prometheus-cpp, from the package prometheus-cpp-dev.")
endif()
find_package(PostgreSQL 14 REQUIRED)
find_package(SQLite3 3.24 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(TANDEM_JWT_HEADERS jwt/algorithm.hpp REQUIRED)

tandem_module(server USES net rig store_format SOURCES
  src/cli/command_line.cpp # The slowest to compile go first.
  src/admin/admin.cpp src/admin/inspector.cpp src/admin/metrics.cpp src/admin/moderation.cpp
  src/admin/recordings.cpp src/admin/room_json.cpp src/admin/sanctions.cpp
  src/admin/token.cpp src/admin/world_json.cpp
  src/cli/bots.cpp src/cli/causes.cpp src/cli/replay.cpp src/cli/screen.cpp src/cli/serve.cpp
  src/cli/sim.cpp src/cli/socket_bot.cpp src/cli/store.cpp src/cli/storm.cpp
  src/identity/identify.cpp src/identity/login_service.cpp
  src/lobby/bouncer.cpp src/lobby/delayed_connection.cpp src/lobby/errands.cpp
  src/lobby/foreman.cpp src/lobby/hindsight.cpp
  src/lobby/hosted_room.cpp src/lobby/lobby.cpp src/lobby/room_code.cpp src/lobby/usher.cpp
  src/lobby/watchers.cpp
  src/store/data_folder.cpp src/store/inbox.cpp src/store/mailbox.cpp
  src/store/postgres_connection.cpp src/store/postgres_store.cpp src/store/sqlite_store.cpp
  src/store/storage.cpp src/store/thread_database.cpp
  src/config.cpp src/config_keys.cpp src/files.cpp src/network.cpp src/program.cpp src/reports.cpp
  src/routes.cpp)
target_include_directories(tandem_server PRIVATE src)
target_include_directories(tandem_server SYSTEM PRIVATE ${TANDEM_JWT_HEADERS})
target_link_libraries(tandem_server PRIVATE
  tandem_net_private tandem::schema_json CLI11::CLI11 ${TANDEM_PROMETHEUS}
  PostgreSQL::PostgreSQL SQLite::SQLite3 Threads::Threads tomlplusplus::tomlplusplus)

if(TANDEM_TESTS)
  add_subdirectory(tests)
endif()
