add_executable(planets-bench EXCLUDE_FROM_ALL main.cpp)
target_compile_options(planets-bench PRIVATE ${TANDEM_WARNINGS})
target_link_libraries(planets-bench PRIVATE planets::rules)
if(TANDEM_TESTS)
  set_target_properties(planets-bench PROPERTIES EXCLUDE_FROM_ALL OFF)
  # Bytes follow from the seed, so they can be tested. Time cannot.
  add_test(NAME planets.traffic_is_within_its_limits COMMAND planets-bench bytes)
endif()
