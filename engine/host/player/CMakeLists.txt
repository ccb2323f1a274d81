tandem_module(player USES room render SOURCES src/session.cpp)

tandem_test(player LIBRARIES tandem::player SOURCES tests/hosted_view_test.cpp)
