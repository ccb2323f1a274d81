tandem_module(link USES core SOURCES src/clocks.cpp src/handshake.cpp src/link.cpp src/pacer.cpp
  src/reliable.cpp src/send_rate.cpp src/weather.cpp)

tandem_test(link LIBRARIES tandem::link SOURCES tests/link_test.cpp)
