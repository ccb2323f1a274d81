tandem_game(swarm
  TITLE "Swarm" DESCRIPTION "A workload with no purpose but to be measured"
  SERVER server.hpp swarm::SwarmServer)
tandem_test(swarm LIBRARIES swarm::rules SOURCES swarm_test.cpp)
