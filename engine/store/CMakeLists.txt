tandem_module(store USES sim SOURCES src/keeper.cpp src/memory_disk.cpp src/survey.cpp)

add_subdirectory(format)
