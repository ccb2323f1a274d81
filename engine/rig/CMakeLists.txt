tandem_module(rig USES room store_format SOURCES
  src/actor.cpp src/bot_client.cpp src/disk.cpp src/journal.cpp src/report.cpp src/simulate.cpp
  src/testbed.cpp src/view_check.cpp)
