foreach(subject addresses firefox metrics proxy roaming)
  add_test(NAME network.${subject} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${subject}.test.mjs)
  set_tests_properties(network.${subject} PROPERTIES
    ENVIRONMENT TANDEM_BIN_DIR=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    # A browser that draws in software wants the machine to itself.
    PROCESSORS 2)
endforeach()
