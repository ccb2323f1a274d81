find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(spdlog REQUIRED)
find_package(SQLite3 3.24 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
# Its CMake package would link libssl, which nothing here uses.
find_path(TANDEM_JWT_HEADERS jwt/algorithm.hpp REQUIRED)

tandem_module(server USES rig store_format SOURCES
  src/web/web.cpp # The slowest to compile go first.
  src/cli/command_line.cpp
  src/cli/bots.cpp src/cli/serve.cpp src/cli/sim.cpp src/cli/socket_bot.cpp src/cli/store.cpp
  src/cli/url.cpp src/identity/identify.cpp src/identity/login_service.cpp
  src/io/address.cpp src/io/event_loop.cpp src/io/files.cpp src/io/process.cpp
  src/io/tcp_listener.cpp src/io/tcp_socket.cpp
  src/lobby/delayed_connection.cpp src/lobby/hosted_room.cpp src/lobby/lobby.cpp
  src/lobby/room_code.cpp src/lobby/watchers.cpp src/web/query.cpp
  src/store/data_folder.cpp src/store/sqlite_store.cpp src/store/thread_disk.cpp src/store/worlds.cpp
  src/config.cpp src/config_keys.cpp src/log.cpp src/program.cpp src/reports.cpp src/routes.cpp)
target_include_directories(tandem_server PRIVATE src)
target_include_directories(tandem_server SYSTEM PRIVATE ${TANDEM_JWT_HEADERS})
target_link_libraries(tandem_server PRIVATE
  tandem::schema_json Boost::headers CLI11::CLI11 fmt::fmt OpenSSL::Crypto spdlog::spdlog
  SQLite::SQLite3 Threads::Threads tomlplusplus::tomlplusplus)

if(TANDEM_TESTS)
  add_subdirectory(tests)
endif()
