tandem_module(cluster USES room store_format SOURCES
  src/checkpoint.cpp src/database.cpp src/directory.cpp src/membership.cpp
  src/placement.cpp src/portals.cpp src/room_book.cpp src/station.cpp src/steward.cpp src/tenure.cpp)
tandem_uses_headers(tandem_cluster PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(tandem_cluster PRIVATE ${TANDEM_COLD})
