# What a server hands to browsers: a game's WebAssembly, and the pages around it.
# Each function reads the arguments of the tandem_game or tandem_variant that calls it, and adds to
# that one's `files`.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/Wasm.cmake)

option(TANDEM_WEB "Build the games' browser clients" ON)

# Sets `web` to the engine's built parts, and `static` to its templates.
macro(_tandem_web_locate)
  get_property(web GLOBAL PROPERTY TANDEM_WEB_DIR)
  get_property(static GLOBAL PROPERTY TANDEM_STATIC_DIR)
  if(NOT web)
    message(FATAL_ERROR "This Tandem was built without the browser client: pass -DTANDEM_WEB=OFF")
  endif()
endmacro()

# Compiles one of the templates NAME_game.cpp.in into NAME_game.o. It begins with `header`.
function(_tandem_web_compile work name header)
  set(_tandem_missing "")
  _tandem_find_wasm_toolchain()
  _tandem_report_missing("The browser client" "Or go without: -DTANDEM_WEB=OFF")
  file(MAKE_DIRECTORY ${work}/site)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/${name}_game.cpp.in
    ${work}/${name}_game.cpp @ONLY)
  _tandem_wasm_compile(${work}/${name}_game.cpp ${work}/${name}_game.o
    tandem/web/${header} tandem/server.hpp)
endfunction()

# The game's view, in the engine's pages.
function(_tandem_web_view work)
  _tandem_web_locate()
  # The client names only the server's type, so none of the server's rules is compiled into it.
  _tandem_web_compile(${work} client view.hpp)
  _tandem_web_compile(${work} solo solo.hpp)
  _tandem_wasm_link(${work}/site/client.wasm OBJECTS ${work}/client_game.o EXPORTS client connection)
  # No player downloads this one, so it is not worth much time to shrink.
  _tandem_wasm_link(${work}/site/replay.wasm LARGE
    OBJECTS ${work}/client_game.o ${work}/solo_game.o EXPORTS replay)
  list(APPEND files ${work}/site/client.wasm ${work}/site/replay.wasm)
  # An outside is native code, without which the game cannot run in a page.
  if(NOT DEFINED arg_OUTSIDE)
    _tandem_wasm_link(${work}/site/solo.wasm OBJECTS ${work}/solo_game.o EXPORTS solo)
    list(APPEND files ${work}/site/solo.wasm)
  endif()

  _tandem_web_pages(${work} game)
  foreach(file game.js world.js game.css replay.js replay.css text_field.js text_field.css)
    list(APPEND files ${web}/pages/${file})
  endforeach()
  set(files ${files} PARENT_SCOPE)
endfunction()

# The ES module, for a renderer in JavaScript. A native program writes its types.
function(_tandem_web_module work)
  _tandem_web_locate()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}-module)
  file(MAKE_DIRECTORY ${folder})
  _tandem_web_compile(${work} module module.hpp)
  _tandem_wasm_link(${folder}/tandem.wasm OBJECTS ${work}/module_game.o EXPORTS module connection)

  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/types_main.cpp.in
    ${work}/types_main.cpp @ONLY)
  add_executable(${name}_types EXCLUDE_FROM_ALL ${work}/types_main.cpp)
  set_target_properties(${name}_types PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${work})
  target_link_libraries(${name}_types PRIVATE ${name}_server tandem::typescript)
  add_custom_command(OUTPUT ${folder}/tandem.js ${folder}/tandem.d.ts
    COMMAND ${name}_types ${web}/pages ${folder}
    DEPENDS ${name}_types ${web}/pages/module.js ${web}/pages/api.ts
      $<TARGET_NAME_IF_EXISTS:tandem_pages>
    COMMENT "Writing the ES module of ${name}"
    VERBATIM)
  set(files ${files} ${folder}/tandem.js ${folder}/tandem.d.ts ${folder}/tandem.wasm PARENT_SCOPE)
endfunction()

function(_tandem_web_pages work KIND)
  _tandem_web_locate()
  foreach(text TITLE DESCRIPTION)
    string(REPLACE "&" "&amp;" ${text} "${arg_${text}}")
    string(REPLACE "<" "&lt;" ${text} "${${text}}")
    string(REPLACE "\"" "&quot;" ${text} "${${text}}")
  endforeach()
  set(ALONE "")
  if(DEFINED arg_OUTSIDE)
    set(ALONE " hidden")
  endif()
  _tandem_web_page(${work}/replay.html replay.html none replay.js none)
  list(APPEND files ${work}/replay.html)
  if(NOT DEFINED arg_PAGE)
    # Only C++ can tell how the game is joined, so the server picks one of these.
    _tandem_web_page(${work}/index.html game.html public game.js world)
    _tandem_web_page(${work}/by_code.html game.html by-code game.js world)
    _tandem_web_page(${work}/world.html game.html world world.js rooms)
    list(APPEND files ${work}/index.html ${work}/by_code.html ${work}/world.html)
  endif()
  set(files ${files} PARENT_SCOPE)
endfunction()

function(_tandem_web_cover work)
  _tandem_web_locate()
  configure_file(${arg_COVER} ${work}/cover.svg COPYONLY)
  set(files ${files} ${work}/cover.svg ${static}/icon.svg PARENT_SCOPE)
endfunction()

# What is served under /.
function(_tandem_web_front work)
  _tandem_web_locate()
  configure_file(${static}/front.html ${work}/index.html COPYONLY)
  list(APPEND files ${work}/index.html ${static}/icon.svg ${static}/inspector.html)
  foreach(file front.js front.css inspector.js inspector.css chart.min.js reload.js)
    list(APPEND files ${web}/pages/${file})
  endforeach()
  set(files ${files} PARENT_SCOPE)
endfunction()

# Fills in one of a game's pages from the caller's variables, without its indentation, and without the
# parts between <!-- LEFT_OUT --> and <!-- end -->.
function(_tandem_web_page page template ROOMS SCRIPT left_out)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${static}/${template})
  file(READ ${static}/${template} html)
  string(REGEX REPLACE "<!-- ${left_out} -->([^<]|<[^!])*<!-- end -->" "" html "${html}")
  string(REGEX REPLACE "<!-- [a-z]+ -->" "" html "${html}")
  string(REGEX REPLACE ">\n[ \n]*" ">" html "${html}")
  string(REGEX REPLACE "\n[ \n]*" " " html "${html}")
  file(CONFIGURE OUTPUT ${page} CONTENT "${html}" @ONLY)
endfunction()
