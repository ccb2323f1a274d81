# The calls that turn a game's headers into programs. See docs/server.md.

option(TANDEM_WEB "Build the games' browser clients" ON)

include(${CMAKE_CURRENT_LIST_DIR}/TandemDesktop.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TandemEmbed.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TandemRulesCheck.cmake)

# A project that adds Tandem as a subdirectory does not see its variables.
set_property(GLOBAL PROPERTY TANDEM_VERSION ${PROJECT_VERSION})

# tandem_game(NAME [TITLE text] [DESCRIPTION text] [COVER file.svg]
#             SERVER header ns::Type [VIEW header ns::Type] [EXCLUDE_FROM_ALL])
# Makes the executable NAME, with the browser client inside it if there is a VIEW, and the library
# NAME::rules for the game's tests. With a VIEW, NAME-desktop is built when it is asked for.
function(tandem_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "TITLE;DESCRIPTION;COVER"
    "SERVER;VIEW")
  set(call "tandem_game(${name})")
  _tandem_check_listing(${call} ${name})
  _tandem_header_and_type(${call} SERVER "${arg_SERVER}" server_header server_type)

  set(client_files "")
  if(DEFINED arg_VIEW OR "VIEW" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    _tandem_header_and_type(${call} VIEW "${arg_VIEW}" view_header view_type)
    if(TANDEM_WEB)
      tandem_web_client(
        NAME ${name} TITLE "${arg_TITLE}" DESCRIPTION "${arg_DESCRIPTION}" COVER "${arg_COVER}"
        SERVER_HEADER ${server_header} SERVER_TYPE ${server_type}
        VIEW_HEADER ${view_header} VIEW_TYPE ${view_type}
        OUTPUT_VARIABLE client_files)
    endif()
  endif()

  cmake_path(GET server_header PARENT_PATH server_folder)
  add_library(${name}_rules INTERFACE)
  add_library(${name}::rules ALIAS ${name}_rules)
  target_include_directories(${name}_rules INTERFACE ${server_folder} ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name}_rules INTERFACE tandem::rig)

  string(MAKE_C_IDENTIFIER ${name} id)
  # The rules are compiled once, for the servers and for single player on the desktop.
  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/server_${id}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/server.cpp.in ${source} @ONLY)
  add_library(${name}_server STATIC EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name}_server PUBLIC ${name}::rules)
  tandem_check_rules(${name}_server ${server_header})

  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/game_${id}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/game.cpp.in ${source} @ONLY)
  add_library(${name}_hosted STATIC EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name}_hosted PRIVATE ${name}_server tandem::server)
  tandem_embed(${name}_hosted client_${id} ${client_files})
  if(DEFINED arg_VIEW)
    tandem_desktop_view(
      NAME ${name} TITLE "${arg_TITLE}" DESCRIPTION "${arg_DESCRIPTION}" COVER "${arg_COVER}"
      SERVER_HEADER ${server_header} SERVER_TYPE ${server_type}
      VIEW_HEADER ${view_header} VIEW_TYPE ${view_type})
  endif()

  tandem_arcade(${name} GAMES ${name})
  if(arg_EXCLUDE_FROM_ALL)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(TARGET ${name}-desktop)
    set_target_properties(${name}-desktop PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# tandem_variant(NAME OF game [TITLE text] [DESCRIPTION text] [COVER file.svg] [SETTINGS json])
# Makes another place from a game's programs, for tandem_arcade: with a name, rooms and saves of its
# own, and SETTINGS as the defaults of its table in the config. Portals lead there; no list shows it.
function(tandem_variant name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OF;TITLE;DESCRIPTION;COVER;SETTINGS" "")
  _tandem_check_listing("tandem_variant(${name})" ${name})
  if(NOT TARGET ${arg_OF}_hosted)
    message(FATAL_ERROR "tandem_variant(${name}): OF takes a game of an earlier tandem_game")
  endif()
  set(own_files "")
  if(TARGET tandem_web_pages)
    tandem_web_variant(NAME ${name} TITLE "${arg_TITLE}" DESCRIPTION "${arg_DESCRIPTION}"
      COVER "${arg_COVER}" OUTPUT_VARIABLE own_files)
  endif()
  string(MAKE_C_IDENTIFIER ${name} id)
  string(MAKE_C_IDENTIFIER ${arg_OF} original)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/game_${id}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/variant.cpp.in ${source} @ONLY)
  add_library(${name}_hosted STATIC EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name}_hosted PRIVATE ${arg_OF}_hosted tandem::server)
  tandem_embed(${name}_hosted client_${id} ${own_files})
  if(TARGET ${arg_OF}_playable)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/playable_${id}.cpp)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/playable_variant.cpp.in ${source} @ONLY)
    add_library(${name}_playable STATIC EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name}_playable PRIVATE ${arg_OF}_playable tandem::desktop)
  endif()
endfunction()

# tandem_arcade(NAME GAMES game...)
# Makes one executable that serves several games, each made by an earlier tandem_game, and
# NAME-desktop, which plays them.
function(tandem_arcade name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "GAMES")
  if(NOT DEFINED arg_GAMES OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tandem_arcade(${name}): expected GAMES and at least one game")
  endif()
  list(REMOVE_DUPLICATES arg_GAMES)

  set(declarations "")
  set(calls "")
  foreach(game IN LISTS arg_GAMES)
    if(NOT TARGET ${game}_hosted)
      message(FATAL_ERROR "tandem_arcade(${name}): call tandem_game(${game}) first")
    endif()
    string(MAKE_C_IDENTIFIER ${game} id)
    string(APPEND declarations "detail::HostedGame game_${id}();\n")
    string(APPEND calls "game_${id}(), ")
  endforeach()
  get_property(version GLOBAL PROPERTY TANDEM_VERSION)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/main_${name}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/main.cpp.in ${source} @ONLY)

  tandem_desktop_client(${name} ${arg_GAMES})
  _tandem_add_front_page()
  list(TRANSFORM arg_GAMES APPEND _hosted)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${arg_GAMES} tandem_front_page tandem::server)
endfunction()

# Checks the caller's arguments that name and describe a game, and completes them.
function(_tandem_check_listing call name)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${call}: unexpected argument: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  # The name is also a path in URLs, a table in the config, and a Place.
  string(LENGTH ${name} length)
  if(NOT name MATCHES "^[a-z][a-z0-9_-]*$")
    message(FATAL_ERROR "${call}: a name starts with a-z, and goes on with those, digits, - and _")
  elseif(length GREATER 32)
    message(FATAL_ERROR "${call}: a name has at most 32 characters")
  elseif(name MATCHES "^(server|state|healthz|metrics|inspect)$")
    message(FATAL_ERROR "${call}: the server uses that name itself")
  endif()
  if(NOT DEFINED arg_TITLE)
    set(arg_TITLE ${name} PARENT_SCOPE)
  endif()
  if(DEFINED arg_COVER OR "COVER" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    if(NOT "${arg_COVER}" MATCHES "\\.(svg|SVG)$")
      message(FATAL_ERROR "${call}: COVER takes an .svg file")
    endif()
    cmake_path(ABSOLUTE_PATH arg_COVER NORMALIZE)
    if(NOT EXISTS ${arg_COVER})
      message(FATAL_ERROR "${call}: there is no ${arg_COVER}")
    endif()
    set(arg_COVER ${arg_COVER} PARENT_SCOPE)
  endif()
endfunction()

function(_tandem_header_and_type call keyword values header_variable type_variable)
  list(LENGTH values count)
  if(NOT count EQUAL 2)
    message(FATAL_ERROR "${call}: ${keyword} takes a header and a type")
  endif()
  list(POP_FRONT values header type)
  cmake_path(ABSOLUTE_PATH header NORMALIZE)
  if(NOT EXISTS ${header})
    message(FATAL_ERROR "${call}: there is no ${header}")
  endif()
  string(REGEX REPLACE "^::" "" type ${type})
  set(${header_variable} ${header} PARENT_SCOPE)
  set(${type_variable} ${type} PARENT_SCOPE)
endfunction()

# Every executable shares one front page.
function(_tandem_add_front_page)
  if(TARGET tandem_front_page)
    return()
  endif()
  set(files "")
  if(TANDEM_WEB)
    tandem_web_front(OUTPUT_VARIABLE files)
  endif()
  add_library(tandem_front_page STATIC EXCLUDE_FROM_ALL)
  target_link_libraries(tandem_front_page PRIVATE tandem::server)
  tandem_embed(tandem_front_page front_page ${files})
endfunction()
