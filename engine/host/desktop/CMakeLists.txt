tandem_module(desktop USES net player SOURCES
  src/options.cpp src/profile.cpp # The slowest to compile go first.
  src/address.cpp src/application.cpp src/input.cpp src/program.cpp
  src/menu/column.cpp src/menu/field_text.cpp src/menu/form.cpp src/menu/join_pages.cpp
  src/menu/line_editor.cpp src/menu/menus.cpp src/menu/paint.cpp src/menu/play_pages.cpp
  src/play/join_request.cpp src/play/remote_link.cpp src/play/report.cpp src/play/solo_link.cpp
  src/play/stay.cpp
  src/system/bitmap.cpp src/system/cover_renderer.cpp src/system/fonts.cpp src/system/gamepads.cpp
  src/system/loudspeaker.cpp src/system/mixer.cpp src/system/presenter.cpp
  src/system/private_file.cpp src/system/window.cpp)
target_include_directories(tandem_desktop PRIVATE src)
target_compile_options(tandem_desktop PRIVATE ${TANDEM_COLD})
set_source_files_properties(src/options.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(tandem_desktop PRIVATE PkgConfig::TANDEM_DESKTOP_LIBRARIES
  tandem::schema_json fmt::fmt Threads::Threads)
tandem_uses_headers(tandem_desktop PRIVATE CLI11::CLI11)

if(TANDEM_TESTS)
  add_subdirectory(tests)
endif()
