tandem_module(explain USES replay replica SOURCES
  src/detective.cpp src/determinism.cpp src/diagnosis.cpp src/explanation.cpp src/guess.cpp
  src/model.cpp src/scene.cpp)
