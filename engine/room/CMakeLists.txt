tandem_module(room USES replica frame SOURCES
  src/client.cpp src/connection.cpp src/display.cpp src/mirror.cpp src/room.cpp src/seating.cpp src/session.cpp
  src/smoothing.cpp src/uplink.cpp)
