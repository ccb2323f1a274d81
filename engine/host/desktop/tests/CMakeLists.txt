tandem_test(desktop UNOPTIMISED LIBRARIES tandem::desktop PkgConfig::TANDEM_DESKTOP_LIBRARIES
  SOURCES input_test.cpp menus_test.cpp profile_test.cpp sound_test.cpp text_test.cpp)
target_include_directories(desktop_test PRIVATE ../src)
target_compile_definitions(desktop_test PRIVATE
  STORED_PROFILE="${CMAKE_CURRENT_SOURCE_DIR}/player-version-1.json")
