tandem_test(realm LIBRARIES realm::rules SOURCES crash_test.cpp netcode_test.cpp rules_test.cpp)

add_test(NAME realm.real_kills_lose_no_item
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/kill.test.mjs $<TARGET_FILE:realm>)
