# Compiles and links WebAssembly. A CMake project has one C++ compiler, so these are custom commands.
include_guard(GLOBAL)

option(TANDEM_QUICK "Build a game again in seconds, for a larger download" OFF)

# Adds to the caller's `_tandem_missing`.
function(_tandem_find_wasm_toolchain)
  _tandem_find_program(clang-19 TANDEM_WASM_COMPILER clang++-19)
  _tandem_find_program(lld-19 TANDEM_WASM_LINKER wasm-ld-19)
  _tandem_find_program(binaryen TANDEM_WASM_OPT wasm-opt)
  find_program(TANDEM_CCACHE ccache)
  set(questions file-name=libc.a file-name=libc++.a file-name=libc++abi.a libgcc-file-name)
  set(packages wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32)
  foreach(question package IN ZIP_LISTS questions packages)
    if(NOT EXISTS "${TANDEM_WASM_${package}}")
      execute_process(COMMAND ${TANDEM_WASM_COMPILER} --target=wasm32-wasi -print-${question}
        OUTPUT_VARIABLE file OUTPUT_STRIP_TRAILING_WHITESPACE)
      set(TANDEM_WASM_${package} "${file}" CACHE INTERNAL "")
    endif()
    if(NOT IS_ABSOLUTE "${TANDEM_WASM_${package}}" OR NOT EXISTS "${TANDEM_WASM_${package}}")
      list(APPEND _tandem_missing ${package})
    endif()
  endforeach()
  set(_tandem_missing ${_tandem_missing} PARENT_SCOPE)
endfunction()

# _tandem_wasm_clang(SOURCE OBJECT flag...)
function(_tandem_wasm_clang source object)
  cmake_path(GET object PARENT_PATH folder)
  cmake_path(GET source FILENAME name)
  file(MAKE_DIRECTORY ${folder})
  set(launcher)
  if(TANDEM_CCACHE)
    set(launcher ${TANDEM_CCACHE})
  endif()
  add_custom_command(OUTPUT ${object}
    COMMAND ${launcher} ${TANDEM_WASM_COMPILER} --target=wasm32-wasi -std=c++20 ${ARGN}
      -DNDEBUG -fno-exceptions -fno-rtti -fno-c++-static-destructors -ffp-contract=off
      -mbulk-memory -mnontrapping-fptoint
      "-I$<JOIN:$<TARGET_PROPERTY:tandem::web,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
      -MD -MF ${object}.d -c ${source} -o ${object}
    DEPENDS ${source}
    DEPFILE ${object}.d
    COMMENT "Compiling ${name} to WebAssembly"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# _tandem_wasm_compile(SOURCE OBJECT [header...])
# A game's source, for `_tandem_wasm_link`. Most of the time goes to the engine's headers that it
# begins with, so a quick build compiles those only once.
function(_tandem_wasm_compile source object)
  if(NOT TANDEM_QUICK)
    _tandem_wasm_clang(${source} ${object} ${TANDEM_WARNINGS} -Os -flto)
    return()
  endif()
  set(flags ${TANDEM_WARNINGS} -O1)
  if(ARGN AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    list(JOIN ARGN ">\n#include <" headers)
    file(CONFIGURE OUTPUT ${object}.hpp CONTENT "#include <${headers}>\n")
    _tandem_wasm_clang(${object}.hpp ${object}.pch ${flags} -fpch-instantiate-templates)
    _tandem_wasm_clang(${source} ${object} ${flags} -include-pch ${object}.pch)
    add_custom_command(OUTPUT ${object} APPEND DEPENDS ${object}.pch)
  else()
    _tandem_wasm_clang(${source} ${object} ${flags})
  endif()
endfunction()

# _tandem_wasm_link(MODULE [LARGE] OBJECTS object... [EXPORTS name...])
# Links the objects to the engine, and to those files of engine/host/web/wasm.
#
# Link-time optimisation drops whatever the module's exports do not reach. wasm-opt then shrinks
# it. A LARGE one gets less of the first, and none of the second. The stack comes first and grows
# down, so only one that is about to overflow reaches the lowest kilobyte, which
# --low-memory-unused gives up.
# The linker inlines only what costs no bytes, and leaves loops' induction variables as they are
# written, which saves 3% of the download for little speed.
function(_tandem_wasm_link module)
  cmake_parse_arguments(PARSE_ARGV 1 arg "LARGE" "" "OBJECTS;EXPORTS")
  get_property(web GLOBAL PROPERTY TANDEM_WEB_DIR)
  get_property(engine GLOBAL PROPERTY TANDEM_WASM_MODULES)
  cmake_path(GET module FILENAME name)
  set(link ${TANDEM_WASM_COMPILER} --target=wasm32-wasi -fno-exceptions -mexec-model=reactor
    -Wl,--stack-first,-z,stack-size=1048576)

  set(form bitcode)
  if(TANDEM_QUICK)
    set(form quick)
  endif()
  list(TRANSFORM arg_EXPORTS PREPEND exports/)
  list(PREPEND engine ${arg_EXPORTS})
  list(TRANSFORM engine REPLACE ".+" "${web}/${form}/\\0.o")
  set(objects ${arg_OBJECTS} ${engine})

  if(TANDEM_QUICK)
    # It keeps its functions' names, for the browser's stack traces.
    set(commands COMMAND ${link} -Wl,--strip-debug,--keep-section=name ${objects} -o ${module})
  elseif(arg_LARGE)
    set(commands COMMAND ${link} -flto -Wl,--strip-all,--lto-O1 ${objects} -o ${module})
  else()
    set(commands
      COMMAND ${link} -flto -Wl,--strip-all,--keep-section=target_features
        -Wl,-mllvm,-inline-threshold=0,-mllvm,-disable-lsr ${objects} -o ${module}.linked
      COMMAND ${TANDEM_WASM_OPT} -Oz --low-memory-unused --zero-filled-memory
        ${module}.linked -o ${module}
      COMMAND ${CMAKE_COMMAND} -E rm ${module}.linked)
  endif()
  add_custom_command(OUTPUT ${module} ${commands}
    DEPENDS ${objects} $<TARGET_NAME_IF_EXISTS:tandem_wasm_${form}>
    COMMENT "Linking ${name}"
    VERBATIM)
endfunction()
