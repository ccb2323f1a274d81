tandem_module(rig USES cluster SOURCES
  src/actor.cpp src/bot_client.cpp src/disk.cpp src/journal.cpp src/network/network.cpp
  src/network/player.cpp src/network/server.cpp src/report.cpp src/simulate.cpp src/testbed.cpp src/view_check.cpp)
