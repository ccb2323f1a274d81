# Programs that pin a result, each built with every toolchain.
set(programs engine planets)
set(engine_main ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
set(planets_main ${PROJECT_SOURCE_DIR}/games/planets/tests/pose.cpp)

foreach(program IN LISTS programs)
  set(target determinism_${program}_native)
  add_executable(${target} ${${program}_main})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${target} PRIVATE ${TANDEM_WARNINGS})
  target_link_libraries(${target} PRIVATE tandem::sim)
  add_test(NAME determinism.${program}.native COMMAND ${target})
endforeach()

set(sources)
foreach(module core schema geometry sim)
  tandem_module_as_one_source(${module} source)
  list(APPEND sources ${source})
endforeach()

# Appends the object to the caller's `objects`. The flags that determinism needs are taken from the
# engine's target, as a game's are.
function(foreign_compile source)
  cmake_path(GET source FILENAME shown)
  set(object ${folder}/${shown}.o)
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${arg_COMPILER} -std=c++20 -O2
            "$<TARGET_PROPERTY:tandem_sim,INTERFACE_COMPILE_OPTIONS>"
            "-I$<JOIN:$<TARGET_PROPERTY:tandem_sim,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
            -MD -MF ${object}.d -o ${object} -c ${source}
    DEPENDS ${source}
    DEPFILE ${object}.d
    COMMENT "Building ${shown} for ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  set(objects ${objects} ${object} PARENT_SCOPE)
endfunction()

# foreign_build(NAME COMPILER command... [LINK flag...] [RUNNER command...])
function(foreign_build name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMPILER;LINK;RUNNER")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${folder})
  foreach(source IN LISTS sources)
    foreign_compile(${source})
  endforeach()
  set(engine_objects ${objects})

  foreach(program IN LISTS programs)
    set(objects ${engine_objects})
    foreign_compile(${${program}_main})
    add_custom_command(
      OUTPUT ${folder}/${program}
      COMMAND ${arg_COMPILER} ${arg_LINK} -o ${folder}/${program} ${objects}
      DEPENDS ${objects}
      COMMENT "Linking the determinism test of ${program} for ${name}"
      VERBATIM)
    list(APPEND linked ${folder}/${program})
    add_test(NAME determinism.${program}.${name} COMMAND ${arg_RUNNER} ${folder}/${program})
  endforeach()
  add_custom_target(determinism_${name} ALL DEPENDS ${linked})
endfunction()

foreign_build(clang COMPILER clang++-19)
foreign_build(arm64 COMPILER aarch64-linux-gnu-g++ LINK -static RUNNER qemu-aarch64)
foreign_build(wasm
  COMPILER clang++-19 --target=wasm32-wasi -fno-exceptions
  LINK -Wl,--stack-first,-z,stack-size=1048576
  RUNNER node --no-warnings ${CMAKE_CURRENT_SOURCE_DIR}/run_wasm.mjs)
