add_executable(towers-bench EXCLUDE_FROM_ALL main.cpp)
target_compile_options(towers-bench PRIVATE ${TANDEM_WARNINGS})
target_link_libraries(towers-bench PRIVATE towers::rules)
if(TANDEM_TESTS)
  set_target_properties(towers-bench PROPERTIES EXCLUDE_FROM_ALL OFF)
  # Bytes follow from the seed, so they can be tested. Time cannot.
  add_test(NAME towers.traffic_is_within_its_limits COMMAND towers-bench bytes)
endif()
