tandem_module(sim USES schema geometry
  SOURCES src/changes.cpp src/derived.cpp src/history.cpp src/info.cpp src/messages.cpp src/outside.cpp
    src/simulation.cpp src/strips.cpp src/table.cpp src/world.cpp)

tandem_test(sim LIBRARIES tandem::sim SOURCES tests/derived_test.cpp tests/near_test.cpp tests/sim_test.cpp)
