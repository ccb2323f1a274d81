tandem_module(schema USES core SOURCES src/layout.cpp src/operations.cpp)
add_subdirectory(json)

tandem_test(schema UNOPTIMISED LIBRARIES tandem::schema SOURCES tests/schema_test.cpp)
