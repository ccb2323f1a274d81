tandem_test(realm LIBRARIES realm::rules SOURCES crash_test.cpp netcode_test.cpp rules_test.cpp)
