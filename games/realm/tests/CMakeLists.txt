tandem_test(realm LIBRARIES realm::rules SOURCES netcode_test.cpp portals_test.cpp rules_test.cpp saves_test.cpp)
target_compile_definitions(realm_test PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")

add_test(NAME realm.real_kills_lose_no_item
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/kill.test.mjs $<TARGET_FILE:realm>)
