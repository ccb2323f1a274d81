tandem_module(room USES replica frame store SOURCES
  src/client.cpp src/connection.cpp src/display.cpp src/doorway.cpp src/mirror.cpp src/room.cpp src/seating.cpp src/session.cpp
  src/smoothing.cpp src/uplink.cpp)
