tandem_module(frame USES sim SOURCES src/frame_data.cpp)
