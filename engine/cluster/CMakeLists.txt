find_package(nlohmann_json 3.11 REQUIRED)

tandem_module(cluster USES room store_format SOURCES
  src/checkpoint.cpp src/database.cpp src/directory.cpp src/membership.cpp
  src/placement.cpp src/portals.cpp src/room_book.cpp src/station.cpp src/steward.cpp src/tenure.cpp)
target_link_libraries(tandem_cluster PRIVATE nlohmann_json::nlohmann_json)
