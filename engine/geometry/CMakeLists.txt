tandem_module(geometry USES core SOURCES src/box_tree.cpp src/obstacles.cpp src/shape.cpp src/slide.cpp src/trace.cpp)

tandem_test(geometry LIBRARIES tandem::geometry SOURCES tests/box_tree_test.cpp tests/shape_test.cpp tests/trace_test.cpp)
