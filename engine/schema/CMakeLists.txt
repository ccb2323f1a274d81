tandem_module(schema USES core SOURCES src/layout.cpp src/operations.cpp)
add_subdirectory(json)
