tandem_test(portals LIBRARIES tandem::rig SOURCES crossing_test.cpp failure_test.cpp)

foreach(subject chaos database network)
  add_test(NAME portals.${subject} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${subject}.test.mjs)
  set_tests_properties(portals.${subject} PROPERTIES
    ENVIRONMENT TANDEM_BIN_DIR=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
set_tests_properties(portals.chaos PROPERTIES PROCESSORS 2)
