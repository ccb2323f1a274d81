tandem_test(swarm LIBRARIES tandem::sim SOURCES swarm_test.cpp)
