tandem_module(rig USES cluster SOURCES
  src/actor.cpp src/bot_client.cpp src/disk.cpp src/journal.cpp src/report.cpp src/simulate.cpp
  src/testbed.cpp src/thread_crew.cpp src/view_check.cpp
  src/network/network.cpp src/network/player.cpp src/network/server.cpp
  src/storm/command_check.cpp src/storm/draws.cpp src/storm/network_storm.cpp
  src/storm/room_storm.cpp src/storm/secret_check.cpp src/storm/stock_check.cpp src/storm/storm.cpp)
target_link_libraries(tandem_rig PUBLIC Threads::Threads)
