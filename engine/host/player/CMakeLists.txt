tandem_module(player USES room view SOURCES src/net_overlay.cpp src/screening.cpp src/session.cpp)

tandem_test(player UNOPTIMISED LIBRARIES tandem::player tandem::rig SOURCES
  tests/hosted_view_test.cpp tests/net_overlay_test.cpp)
