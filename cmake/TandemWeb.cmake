# Builds the browser client: a game's rules and view as WebAssembly, and the pages around them.
#
# A CMake project has one C++ compiler, so WebAssembly is compiled by custom commands. The engine's
# part and the scripts are built once, for all games, under tandem_web/ in the build directory.
include_guard(GLOBAL)

# tandem_web_client(NAME name TITLE text DESCRIPTION text [COVER path]
#                   SERVER_HEADER path SERVER_TYPE type
#                   VIEW_HEADER path VIEW_TYPE type OUTPUT_VARIABLE variable)
# Sets the variable to the files to serve under /NAME/. They are built in the calling directory.
function(tandem_web_client)
  cmake_parse_arguments(PARSE_ARGV 0 arg ""
    "NAME;TITLE;DESCRIPTION;COVER;SERVER_HEADER;SERVER_TYPE;VIEW_HEADER;VIEW_TYPE;OUTPUT_VARIABLE"
    "")
  _tandem_web_locate()
  _tandem_web_add_pages()
  _tandem_web_add_engine()
  set(work ${CMAKE_CURRENT_BINARY_DIR}/${arg_NAME}_web)
  file(MAKE_DIRECTORY ${work}/site)

  # The client names only the server's type, so none of the server's rules is compiled into it.
  foreach(module client solo)
    configure_file(${host}/wasm/${module}_game.cpp.in ${work}/${module}_game.cpp @ONLY)
    _tandem_wasm_compile(${work}/${module}_game.cpp ${work}/${module}_game.o -Os)
    _tandem_wasm_link(${work}/site/${module}.wasm "-Oz;-Oz"
      ${work}/${module}_game.o ${shared}/engine/exports/${module}.o)
  endforeach()
  # No player downloads this one, so it is not worth much time to shrink.
  _tandem_wasm_link(${work}/site/replay.wasm -O1
    ${work}/client_game.o ${work}/solo_game.o ${shared}/engine/exports/replay.o)

  _tandem_web_own_files(${work} game files)
  _tandem_web_copy(${work}/site scripts
    ${shared}/game.js ${shared}/world.js ${shared}/game.css ${shared}/replay.js ${shared}/replay.css
    ${shared}/text_field.js ${shared}/text_field.css ${host}/static/icon.svg)
  list(APPEND files ${scripts})
  list(APPEND files ${work}/site/client.wasm ${work}/site/solo.wasm ${work}/site/replay.wasm)
  set(${arg_OUTPUT_VARIABLE} ${files} PARENT_SCOPE)
endfunction()

# tandem_web_variant(NAME name TITLE text DESCRIPTION text [COVER path] OUTPUT_VARIABLE variable)
# Sets the variable to the files in which a variant differs from its game.
function(tandem_web_variant)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;TITLE;DESCRIPTION;COVER;OUTPUT_VARIABLE" "")
  _tandem_web_locate()
  _tandem_web_own_files(${CMAKE_CURRENT_BINARY_DIR}/${arg_NAME}_web variant files)
  set(${arg_OUTPUT_VARIABLE} ${files} PARENT_SCOPE)
endfunction()

# The pages and the cover, from the caller's arguments.
function(_tandem_web_own_files work KIND output_variable)
  file(MAKE_DIRECTORY ${work}/site)
  foreach(text TITLE DESCRIPTION)
    string(REPLACE "&" "&amp;" ${text} "${arg_${text}}")
    string(REPLACE "<" "&lt;" ${text} "${${text}}")
    string(REPLACE "\"" "&quot;" ${text} "${${text}}")
  endforeach()
  if(NOT arg_COVER)
    set(arg_COVER ${host}/static/cover.svg)
  endif()
  configure_file(${arg_COVER} ${work}/cover.svg COPYONLY)
  # Only C++ can tell how the game is joined, so the server picks one of these.
  _tandem_web_page(${work}/index.html game.html public game.js world)
  _tandem_web_page(${work}/by_code.html game.html by-code game.js world)
  _tandem_web_page(${work}/world.html game.html world world.js rooms)
  _tandem_web_page(${work}/replay.html replay.html none replay.js none)
  _tandem_web_copy(${work}/site copies
    ${work}/index.html ${work}/by_code.html ${work}/world.html ${work}/replay.html ${work}/cover.svg)
  set(${output_variable} ${copies} PARENT_SCOPE)
endfunction()

# tandem_web_front(OUTPUT_VARIABLE variable)
# Sets the variable to the files to serve under /. They are built in the calling directory.
function(tandem_web_front)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "OUTPUT_VARIABLE" "")
  _tandem_web_locate()
  _tandem_web_add_pages()
  # Each caller gets its own copies: two targets must not share the output of a custom command.
  get_directory_property(calls TANDEM_WEB_FRONTS)
  math(EXPR calls "0${calls} + 1")
  set_directory_properties(PROPERTIES TANDEM_WEB_FRONTS ${calls})
  configure_file(${host}/static/front.html ${shared}/index.html COPYONLY)
  find_file(TANDEM_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js)
  if(NOT TANDEM_CHART_JS)
    message(FATAL_ERROR "The inspector needs Chart.js, from the package libjs-chart.js.")
  endif()
  _tandem_web_copy(${CMAKE_CURRENT_BINARY_DIR}/front_${calls} files
    ${shared}/index.html ${shared}/front.js ${shared}/front.css ${host}/static/icon.svg
    ${host}/static/inspector.html ${shared}/inspector.js ${shared}/inspector.css ${TANDEM_CHART_JS})
  set(${arg_OUTPUT_VARIABLE} ${files} PARENT_SCOPE)
endfunction()

# Sets `host` to the sources of the web host, and `shared` to where the common parts are built.
function(_tandem_web_locate)
  cmake_path(SET sources NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../engine/host/web)
  set(host ${sources} PARENT_SCOPE)
  set(shared ${CMAKE_BINARY_DIR}/tandem_web PARENT_SCOPE)
endfunction()

# Fills in one of a game's pages from the caller's variables, without its indentation, and without the
# parts between <!-- LEFT_OUT --> and <!-- end -->.
function(_tandem_web_page page template ROOMS SCRIPT left_out)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${host}/static/${template})
  file(READ ${host}/static/${template} html)
  string(REGEX REPLACE "<!-- ${left_out} -->([^<]|<[^!])*<!-- end -->" "" html "${html}")
  string(REGEX REPLACE "<!-- [a-z]+ -->" "" html "${html}")
  string(REGEX REPLACE ">\n[ \n]*" ">" html "${html}")
  string(REGEX REPLACE "\n[ \n]*" " " html "${html}")
  file(CONFIGURE OUTPUT ${page} CONTENT "${html}" @ONLY)
endfunction()

function(_tandem_web_find variable program package)
  find_program(${variable} ${program})
  if(NOT ${variable})
    message(FATAL_ERROR "The browser client needs ${program}, from the package ${package}.")
  endif()
endfunction()

function(_tandem_web_copy folder output_variable)
  set(copies)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    add_custom_command(OUTPUT ${folder}/${name}
      COMMAND ${CMAKE_COMMAND} -E copy ${file} ${folder}/${name}
      DEPENDS ${file} tandem_web_pages
      VERBATIM)
    list(APPEND copies ${folder}/${name})
  endforeach()
  set(${output_variable} ${copies} PARENT_SCOPE)
endfunction()

function(_tandem_web_add_pages)
  if(TARGET tandem_web_pages)
    return()
  endif()
  _tandem_web_find(TANDEM_ESBUILD esbuild esbuild)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${host}/*.ts ${host}/*.css)
  set(bundles game.js world.js front.js text_field.js inspector.js replay.js
    game.css front.css text_field.css inspector.css replay.css)
  list(TRANSFORM bundles PREPEND ${shared}/)
  set(options --entry-names=[name] --bundle --minify --target=es2020 --log-level=warning
    --outdir=${shared})
  add_custom_command(OUTPUT ${bundles}
    COMMAND ${TANDEM_ESBUILD} page/game.ts page/world.ts page/front.ts
      inspector/inspector.ts replay/replay.ts static/game.css static/front.css
      static/text_field.css static/inspector.css static/replay.css ${options}
    COMMAND ${TANDEM_ESBUILD} page/text_field.ts --format=esm ${options}
    WORKING_DIRECTORY ${host}
    DEPENDS ${sources}
    COMMENT "Bundling the pages' scripts"
    VERBATIM)
  add_custom_target(tandem_web_pages DEPENDS ${bundles})
endfunction()

# Compiles tandem::web, every module that it uses, and the exports.
function(_tandem_web_add_engine)
  if(TARGET tandem_wasm_engine)
    return()
  endif()
  _tandem_web_find(TANDEM_WASM_COMPILER clang++-19 clang-19)
  _tandem_web_find(TANDEM_WASM_OPT wasm-opt binaryen)
  find_program(TANDEM_CCACHE ccache)

  set(objects)
  set(modules)
  set(waiting tandem::web)
  while(waiting)
    list(POP_FRONT waiting module)
    if(module IN_LIST modules OR NOT module MATCHES "^tandem::(.+)")
      continue()
    endif()
    set(name ${CMAKE_MATCH_1})
    list(APPEND modules ${module})
    get_property(used TARGET ${module} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(APPEND waiting ${used})
    if(name STREQUAL web)
      continue()
    endif()
    tandem_module_as_one_source(${name} source)
    set(object ${shared}/engine/${name}.o)
    # The network code takes little of a frame, so it gives up speed for size. It is linked last,
    # as the first copy of a template is the one that everything uses.
    if(name MATCHES "^(explain|link|replay|replica|room|schema|store)$")
      _tandem_wasm_compile(${source} ${object} -Oz)
      list(APPEND objects ${object})
    else()
      _tandem_wasm_compile(${source} ${object} -Os)
      list(PREPEND objects ${object})
    endif()
  endwhile()

  set(exports ${shared}/engine/exports)
  foreach(name client replay runtime solo)
    _tandem_wasm_compile(${host}/wasm/${name}.cpp ${exports}/${name}.o -Os)
  endforeach()
  list(APPEND objects ${exports}/runtime.o)
  add_custom_target(tandem_wasm_engine
    DEPENDS ${objects} ${exports}/client.o ${exports}/replay.o ${exports}/solo.o)
  set_target_properties(tandem_wasm_engine PROPERTIES TANDEM_OBJECTS "${objects}")
endfunction()

function(_tandem_wasm_compile source object level)
  cmake_path(GET object PARENT_PATH folder)
  cmake_path(GET source FILENAME name)
  file(MAKE_DIRECTORY ${folder})
  set(launcher)
  if(TANDEM_CCACHE)
    set(launcher ${TANDEM_CCACHE})
  endif()
  add_custom_command(OUTPUT ${object}
    COMMAND ${launcher} ${TANDEM_WASM_COMPILER} --target=wasm32-wasi -std=c++20 ${level} -flto
      -DNDEBUG -fno-exceptions -fno-rtti -fno-c++-static-destructors -ffp-contract=off
      -mbulk-memory -mnontrapping-fptoint -Wall -Wextra -Wshadow -Wno-missing-field-initializers
      "-I$<JOIN:$<TARGET_PROPERTY:tandem::web,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
      -MD -MF ${object}.d -c ${source} -o ${object}
    DEPENDS ${source}
    DEPFILE ${object}.d
    COMMENT "Compiling ${name} to WebAssembly"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# Link-time optimisation drops whatever the module's exports do not reach. wasm-opt then shrinks
# it, by the flags in `shrinking`. The stack comes first and grows down, so only one that is about
# to overflow reaches the lowest kilobyte, which --low-memory-unused gives up.
# The linker inlines only what costs no bytes, and leaves loops' induction variables as they are
# written, which saves 3% of the download for little speed.
function(_tandem_wasm_link module shrinking)
  get_target_property(engine tandem_wasm_engine TANDEM_OBJECTS)
  cmake_path(GET module FILENAME name)
  add_custom_command(OUTPUT ${module}
    COMMAND ${TANDEM_WASM_COMPILER} --target=wasm32-wasi -flto -fno-exceptions
      -mexec-model=reactor -Wl,--strip-all,--keep-section=target_features
      -Wl,-mllvm,-inline-threshold=0,-mllvm,-disable-lsr
      -Wl,--stack-first,-z,stack-size=1048576 ${ARGN} ${engine} -o ${module}.linked
    COMMAND ${TANDEM_WASM_OPT} ${shrinking} --low-memory-unused --zero-filled-memory
      ${module}.linked -o ${module}
    BYPRODUCTS ${module}.linked
    DEPENDS ${ARGN} ${engine} tandem_wasm_engine
    COMMENT "Linking ${name}"
    VERBATIM)
endfunction()
