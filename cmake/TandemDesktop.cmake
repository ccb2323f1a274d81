# Builds desktop clients: NAME-desktop plays the games of NAME in a window. See docs/desktop.md.
include_guard(GLOBAL)

option(TANDEM_DESKTOP "Build the games' desktop clients, if their libraries are found" ON)

# tandem_desktop_view(NAME name TITLE text DESCRIPTION text [COVER path]
#                     SERVER_HEADER path SERVER_TYPE type VIEW_HEADER path VIEW_TYPE type)
# Makes the library NAME_playable, which every desktop client of the game shares.
function(tandem_desktop_view)
  if(NOT TARGET tandem::desktop)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 0 arg ""
    "NAME;TITLE;DESCRIPTION;COVER;SERVER_HEADER;SERVER_TYPE;VIEW_HEADER;VIEW_TYPE" "")
  if(NOT arg_COVER)
    cmake_path(SET arg_COVER NORMALIZE
      ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../engine/host/web/static/cover.svg)
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arg_COVER})
  file(READ ${arg_COVER} cover)
  string(MAKE_C_IDENTIFIER ${arg_NAME} id)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/playable_${id}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/playable.cpp.in ${source} @ONLY)
  add_library(${arg_NAME}_playable STATIC EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${arg_NAME}_playable PRIVATE ${arg_NAME}_server tandem::desktop)
  # The browser runs the same code optimised for size, and it compiles much faster so.
  target_compile_options(${arg_NAME}_playable PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# tandem_desktop_client(NAME game...)
# Makes NAME-desktop of those games that have a view, if any has.
function(tandem_desktop_client name)
  set(libraries "")
  set(declarations "")
  set(calls "")
  foreach(game IN LISTS ARGN)
    if(TARGET ${game}_playable)
      string(MAKE_C_IDENTIFIER ${game} id)
      list(APPEND libraries ${game}_playable)
      string(APPEND declarations "desktop::PlayableGame playable_${id}();\n")
      string(APPEND calls "playable_${id}(), ")
    endif()
  endforeach()
  if(NOT libraries)
    return()
  endif()
  get_property(version GLOBAL PROPERTY TANDEM_VERSION)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/desktop_main_${name}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/desktop_main.cpp.in ${source} @ONLY)
  add_executable(${name}-desktop ${source})
  target_link_libraries(${name}-desktop PRIVATE ${libraries} tandem::desktop)
endfunction()
