tandem_module(room USES explain store SOURCES
  src/broadcaster.cpp src/client.cpp src/command_queue.cpp src/customs.cpp src/display.cpp src/member.cpp
  src/mirror.cpp src/passage.cpp src/paths.cpp
  src/reception.cpp src/reporter.cpp src/reports.cpp src/room.cpp src/routes.cpp src/seating.cpp
  src/session.cpp src/smoothing.cpp src/uplink.cpp)
