if(NOT TANDEM_DESKTOP)
  return()
endif()
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(TANDEM_DESKTOP_LIBRARIES QUIET IMPORTED_TARGET GLOBAL
    sdl2>=2.0.22 glesv2 pangocairo librsvg-2.0>=2.46)
endif()
if(NOT TANDEM_DESKTOP_LIBRARIES_FOUND)
  message(STATUS "No desktop clients: they need pkg-config, SDL2, OpenGL ES, Pango and librsvg")
  return()
endif()
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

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
# Nothing here is hot, and it compiles much faster so.
target_compile_options(tandem_desktop PRIVATE -O1)
set_source_files_properties(src/options.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(tandem_desktop PRIVATE PkgConfig::TANDEM_DESKTOP_LIBRARIES
  tandem::schema_json CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

if(TANDEM_TESTS)
  add_subdirectory(tests)
endif()
