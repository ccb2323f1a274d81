tandem_module(replay USES frame SOURCES
  src/checks.cpp src/description.cpp src/difference.cpp src/field_text.cpp src/key_frame.cpp
  src/log.cpp src/playback.cpp src/projector.cpp src/recording.cpp src/tape.cpp src/view.cpp)
