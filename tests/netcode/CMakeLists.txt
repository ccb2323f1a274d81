tandem_test(netcode LIBRARIES tandem::rig SOURCES
  clock_test.cpp congestion_test.cpp connection_test.cpp continuity_test.cpp convergence_test.cpp
  display_test.cpp idle_test.cpp limits_test.cpp onlooker_test.cpp persistence_test.cpp
  prediction_test.cpp replication_test.cpp resume_test.cpp stock_test.cpp storm_test.cpp
  terrain_test.cpp)
target_include_directories(netcode_test PRIVATE ${PROJECT_SOURCE_DIR})

# A program of its own, as it replaces operator new. So does a sanitizer.
if(NOT TANDEM_SANITIZE)
  tandem_test(allocation LIBRARIES tandem::rig SOURCES allocation_test.cpp)
  target_include_directories(allocation_test PRIVATE ${PROJECT_SOURCE_DIR})
endif()

# A program of its own, which is all that TSan has to build.
tandem_test(threads LIBRARIES tandem::rig SOURCES threads_test.cpp)
